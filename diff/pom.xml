<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>trotter</groupId>
    <artifactId>trotter</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>trotter-diff</artifactId>
  <description>Compares two outputs on the engine, for pig -diff.</description>

  <dependencies>
    <dependency>
      <groupId>trotter</groupId>
      <artifactId>trotter-session</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
