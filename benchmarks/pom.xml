<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.howdah</groupId>
    <artifactId>howdah-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howdah-benchmarks</artifactId>
  <name>Howdah benchmarks</name>
  <description>Each feature beside its peers.</description>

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
      <groupId>io.howdah</groupId>
      <artifactId>howdah-hive-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <properties>
    <module.name>io.howdah.benchmarks</module.name>
    <catalog.phase>none</catalog.phase>
    <attachments.phase>none</attachments.phase>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <benchmark/>
  </properties>

  <profiles>
    <profile>
      <id>benchmarks</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>benchmarks</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <arguments>
                    <argument>-DlocalRepository=${settings.localRepository}</argument>
                    <argument>-Dbenchmark=${benchmark}</argument>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>io.howdah.benchmarks.Benchmarks</argument>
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
