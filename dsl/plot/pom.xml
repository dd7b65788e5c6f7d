<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-plot</artifactId>
  <description>Charts.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-dsl</artifactId></dependency>
    <dependency>
      <groupId>org.knowm.xchart</groupId><artifactId>xchart</artifactId><version>3.8.8</version>
      <!-- For PDF and GIF. -->
      <exclusions>
        <exclusion><groupId>de.rototor.pdfbox</groupId><artifactId>graphics2d</artifactId></exclusion>
        <exclusion><groupId>com.madgag</groupId><artifactId>animated-gif-lib</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-testing</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>
