<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-dsl</artifactId>
  <description>Frames and expressions: the dependency that users add.</description>

  <properties>
    <!-- CutShortTest needs the optimising compiler. -->
    <test.jvm>-Xmx1g</test.jvm>
  </properties>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-io</artifactId></dependency>
    <dependency><groupId>tech.units</groupId><artifactId>indriya</artifactId><optional>true</optional></dependency>
    <dependency><groupId>org.ejml</groupId><artifactId>ejml-core</artifactId><optional>true</optional></dependency>
  </dependencies>
</project>
