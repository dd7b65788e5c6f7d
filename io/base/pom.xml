<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-io</artifactId>
  <description>Volumes, CSV, fixed-width and binary records, the partitioned database, JDBC.</description>

  <properties>
    <!-- Every other module waits for this one. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-core</artifactId></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-csv</artifactId></dependency>
    <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId></dependency>
    <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId></dependency>
    <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId><version>2.3.232</version><scope>test</scope></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId><version>3.53.4.0</version><scope>test</scope></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><version>42.7.13</version><scope>test</scope></dependency>
  </dependencies>

  <profiles>
    <!-- The script named fuzz, beside this file, uses it. -->
    <profile>
      <id>fuzz</id>
      <dependencies>
        <dependency><groupId>com.code-intelligence</groupId><artifactId>jazzer</artifactId><version>0.30.0</version><scope>test</scope></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
