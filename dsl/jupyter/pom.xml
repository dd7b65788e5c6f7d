<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-jupyter</artifactId>
  <description>The Jupyter kernel.</description>

  <properties>
    <!-- It has no public classes. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-shell</artifactId></dependency>
    <dependency><groupId>org.dflib.jjava</groupId><artifactId>jjava-jupyter</artifactId><version>1.0-a6</version></dependency>
  </dependencies>
</project>
