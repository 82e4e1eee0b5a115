<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>trotter</groupId>
  <artifactId>trotter-minicluster</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <description>
    The cluster of scripts/with-cluster. It has no parent, so that Hadoop and Spark get their own versions of libraries
    and not Trotter's, as on a real cluster.
  </description>

  <modules>
    <module>hadoop</module>
    <module>spark</module>
    <module>launcher</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
