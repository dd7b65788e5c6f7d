<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-shell</artifactId>
  <description>The command line and JShell.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-dsl</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-hdf5</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-parquet</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-orc</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-arrow</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-json</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-hdfs</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-plot</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-testing</artifactId></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId></dependency>
  </dependencies>
</project>
