<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>trotter</groupId>
    <artifactId>trotter</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>trotter-session</artifactId>
  <description>Runs a script: aliases, pending STOREs, commands and settings.</description>

  <properties>
    <mima.version>2.4.48</mima.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>trotter</groupId>
      <artifactId>trotter-compat</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>trotter</groupId>
      <artifactId>trotter-hadoop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Maven's resolver as a library, for REGISTER ivy:// on a machine without Maven. -->
    <dependency>
      <groupId>eu.maveniverse.maven.mima</groupId>
      <artifactId>context</artifactId>
      <version>${mima.version}</version>
    </dependency>
    <dependency>
      <groupId>eu.maveniverse.maven.mima.runtime</groupId>
      <artifactId>standalone-static</artifactId>
      <version>${mima.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>jcl-over-slf4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
