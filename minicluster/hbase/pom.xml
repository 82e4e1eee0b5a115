<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>trotter</groupId>
    <artifactId>trotter-minicluster</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>trotter-minicluster-hbase</artifactId>
  <packaging>pom</packaging>
  <description>The jars of the part hbase. It is not a module, so that only that part downloads them.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.hbase</groupId>
      <artifactId>hbase-server</artifactId>
      <version>2.6.4-hadoop3</version>
    </dependency>
  </dependencies>
</project>
