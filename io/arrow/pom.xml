<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-arrow</artifactId>
  <description>Arrow IPC files.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-io</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-json</artifactId></dependency>
    <dependency><groupId>org.apache.arrow</groupId><artifactId>arrow-format</artifactId><version>19.0.0</version></dependency>
    <dependency><groupId>at.yawk.lz4</groupId><artifactId>lz4-java</artifactId><version>1.14.1</version></dependency>
    <!-- lz4-java cannot read the linked blocks that Arrow writes, and this one is slow to write. -->
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version></dependency>
  </dependencies>
</project>
