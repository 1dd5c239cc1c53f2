<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.howdah</groupId>
    <artifactId>howdah-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howdah-yarn-client</artifactId>
  <name>Howdah YARN client</name>
  <description>MapReduce jobs on a remote YARN, straight from the IDE.</description>

  <properties>
    <module.name>io.howdah.yarn</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-hadoop</artifactId>
    </dependency>
    <!-- All that it needs comes with howdah-hadoop. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-client-jobclient</artifactId>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Stands for a library of the user's that is loaded by reflection. -->
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.2.224</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-examples</artifactId>
      <version>3.4.2</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>provides</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>io.howdah.internal.pack.CatalogWriter</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}</argument>
                <argument>jobclient.provides</argument>
                <argument>hadoop-mapreduce-client-jobclient</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
