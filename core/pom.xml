<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>quire-core</artifactId>
  <description>Join, Series, Cursor and the verbs.</description>

  <dependencies>
    <dependency><groupId>ch.randelshofer</groupId><artifactId>fastdoubleparser</artifactId></dependency>
    <dependency><groupId>io.vavr</groupId><artifactId>vavr</artifactId></dependency>
    <dependency><groupId>it.unimi.dsi</groupId><artifactId>fastutil-core</artifactId></dependency>
    <dependency><groupId>org.eclipse.collections</groupId><artifactId>eclipse-collections-api</artifactId></dependency>
    <dependency><groupId>org.eclipse.collections</groupId><artifactId>eclipse-collections</artifactId></dependency>
  </dependencies>
</project>
