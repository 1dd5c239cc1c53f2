<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.howdah</groupId>
    <artifactId>howdah-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howdah-examples</artifactId>
  <name>Howdah examples</name>
  <description>The demo, and the source of every snippet in the docs.</description>

  <dependencies>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-yarn-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-livy-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-hive-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-streaming</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-azkaban-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-hive-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- So that the consumer projects get it installed. -->
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-bom</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <catalog.phase>none</catalog.phase>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <input/>
    <howdah.config/>
  </properties>

  <build>
    <plugins>
      <!-- Users' projects in src/it, built against this build's artifacts in a repository of their own. -->
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <configuration>
          <skipInstallation>${skipTests}</skipInstallation>
          <skipInvocation>${skipTests}</skipInvocation>
          <localRepositoryPath>${project.build.directory}/it-repository</localRepositoryPath>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <scope>test</scope>
          <mavenOpts>-XX:TieredStopAtLevel=1</mavenOpts>
          <streamLogsOnFailures>true</streamLogsOnFailures>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>demo</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <arguments>
                    <argument>-DlocalRepository=${settings.localRepository}</argument>
                    <argument>-Dinput=${input}</argument>
                    <argument>-Dhowdah.config=${howdah.config}</argument>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>com.example.wordcount.WordCountDemo</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
