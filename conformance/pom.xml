<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>trotter</groupId>
    <artifactId>trotter</artifactId>
    <version>0.2.0</version>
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
      <groupId>trotter</groupId>
      <artifactId>trotter-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <!-- As under bin/pig, Spark logs through our binding. -->
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>log4j-slf4j2-impl</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>log4j-1.2-api</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>jcl-over-slf4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.pty4j</groupId>
      <artifactId>pty4j</artifactId>
      <version>0.13.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.27.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludedGroups>cluster,browser</excludedGroups>
        </configuration>
      </plugin>
      <!-- Published jars that the tests register or compare with. They must stay off the class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/published</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.pig</groupId>
                  <artifactId>pig</artifactId>
                  <version>0.18.0</version>
                  <destFileName>apache-pig.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.pig</groupId>
                  <artifactId>piggybank</artifactId>
                  <version>0.17.0</version>
                  <destFileName>piggybank.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.datafu</groupId>
                  <artifactId>datafu-pig</artifactId>
                  <version>1.6.1</version>
                  <destFileName>datafu.jar</destFileName>
                </artifactItem>
                <!-- The oldest versions that are supported, for LinkageTest. -->
                <artifactItem>
                  <groupId>org.apache.hadoop</groupId>
                  <artifactId>hadoop-client-api</artifactId>
                  <version>3.2.0</version>
                  <destFileName>oldest-hadoop.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-core_2.12</artifactId>
                  <version>3.5.9</version>
                  <destFileName>oldest-spark.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-common-utils_2.12</artifactId>
                  <version>3.5.9</version>
                  <destFileName>oldest-spark-utils.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.scala-lang</groupId>
                  <artifactId>scala-library</artifactId>
                  <version>2.12.18</version>
                  <destFileName>oldest-scala.jar</destFileName>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs the tests that are tagged "browser", and no others. They need chromium on the PATH. -->
    <profile>
      <id>browser</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <excludedGroups combine.self="override"/>
              <skipTests combine.self="override"/>
              <groups>browser</groups>
              <failIfNoTests>true</failIfNoTests>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Runs the tests that are tagged "cluster", and no others, in a JVM that scripts/with-cluster starts. -->
    <profile>
      <id>cluster</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <excludedGroups combine.self="override"/>
              <jvm>${project.basedir}/src/test/cluster/bin/java</jvm>
              <environmentVariables>
                <MAVEN_JAVA_HOME>${java.home}</MAVEN_JAVA_HOME>
              </environmentVariables>
              <skipTests combine.self="override"/>
              <groups>cluster</groups>
              <failIfNoTests>true</failIfNoTests>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
