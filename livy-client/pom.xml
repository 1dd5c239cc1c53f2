<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.howdah</groupId>
    <artifactId>howdah-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howdah-livy-client</artifactId>
  <name>Howdah Livy client</name>
  <description>Spark batches through Livy.</description>

  <properties>
    <module.name>io.howdah.livy</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-core</artifactId>
    </dependency>
    <!-- Spark reaches no consumer and no main class. It is here for the catalog of what a cluster
         provides, and for the tests' jobs. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>org.apache.logging.log4j</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-streaming_2.12</artifactId>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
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
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.build.outputDirectory}</argument>
                <argument>spark.provides</argument>
                <!-- All but Howdah's own libraries. -->
                <argument>(?!httpclient5|httpcore5|fastjson2|jspecify).*</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>no-engines</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>Someone who needs only Livy gets no Hadoop, Spark or Scala jar.</message>
                  <excludes>
                    <exclude>org.apache.hadoop*:*:*:*:compile</exclude>
                    <exclude>org.apache.hadoop*:*:*:*:runtime</exclude>
                    <exclude>org.apache.spark:*:*:*:compile</exclude>
                    <exclude>org.apache.spark:*:*:*:runtime</exclude>
                    <exclude>org.scala-lang*:*:*:*:compile</exclude>
                    <exclude>org.scala-lang*:*:*:*:runtime</exclude>
                  </excludes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
