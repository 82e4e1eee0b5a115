<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>trotter</groupId>
    <artifactId>trotter-minicluster</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>trotter-minicluster-oozie</artifactId>
  <packaging>pom</packaging>
  <description>The jars of Oozie's server, less Hadoop's and those of the actions that are not tested.</description>

  <!-- Oozie's parent names these two repositories. All that is needed is in Maven Central. -->
  <repositories>
    <repository>
      <id>apache.snapshots.repo</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <releases><enabled>false</enabled></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
    <repository>
      <id>redhat</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <releases><enabled>false</enabled></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.apache.oozie</groupId>
      <artifactId>oozie-core</artifactId>
      <version>5.2.1</version>
      <exclusions>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.hive</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.hive.hcatalog</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.oozie</groupId><artifactId>oozie-sharelib-hcatalog</artifactId></exclusion>
        <exclusion><groupId>org.apache.oozie</groupId><artifactId>oozie-fluent-job-api</artifactId></exclusion>
        <exclusion><groupId>org.apache.activemq</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.curator</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.eclipse.jgit</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>guru.nidi</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.postgresql</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>postgresql</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>net.hydromatic</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>javax.jms</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
