<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.verge</groupId>
    <artifactId>verge</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>verge-codegen</artifactId>
  <description>Prints a specification's monitor as C.</description>

  <dependencies>
    <dependency>
      <groupId>dev.verge</groupId>
      <artifactId>verge-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.verge</groupId>
      <artifactId>verge-logs</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
