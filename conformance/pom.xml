<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>trotter</groupId>
    <artifactId>trotter</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>trotter-conformance</artifactId>
  <description>Tests of the whole product.</description>

  <dependencies>
    <dependency>
      <groupId>trotter</groupId>
      <artifactId>trotter-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
