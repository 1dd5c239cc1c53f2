<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>3.5.16</version>
    <relativePath/>
  </parent>
  <groupId>com.example</groupId>
  <artifactId>spring-boot</artifactId>
  <version>1</version>

  <properties>
    <derby.version>10.14.2.0</derby.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.howdah</groupId>
        <artifactId>howdah-bom</artifactId>
        <version>@project.version@</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.eclipse.jetty</groupId>
        <artifactId>jetty-bom</artifactId>
        <version>9.4.57.v20241219</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-streaming</artifactId>
    </dependency>
    <dependency>
      <groupId>io.howdah</groupId>
      <artifactId>howdah-hive-embedded</artifactId>
    </dependency>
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
      <artifactId>howdah-azkaban-client</artifactId>
    </dependency>
  </dependencies>

  <!-- What the outer build has downloaded is not downloaded again. -->
  <repositories>
    <repository>
      <id>outer</id>
      <url>@localRepositoryUrl@</url>
      <releases><checksumPolicy>ignore</checksumPolicy></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
  </repositories>
  <pluginRepositories>
    <pluginRepository>
      <id>outer</id>
      <url>@localRepositoryUrl@</url>
      <releases><checksumPolicy>ignore</checksumPolicy></releases>
    </pluginRepository>
  </pluginRepositories>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <configuration>
          <requiresUnpack>
            <dependency><groupId>org.datanucleus</groupId><artifactId>datanucleus-core</artifactId></dependency>
            <dependency><groupId>org.datanucleus</groupId><artifactId>datanucleus-api-jdo</artifactId></dependency>
            <dependency><groupId>org.datanucleus</groupId><artifactId>datanucleus-rdbms</artifactId></dependency>
            <dependency><groupId>org.apache.hive</groupId><artifactId>hive-exec</artifactId></dependency>
          </requiresUnpack>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
