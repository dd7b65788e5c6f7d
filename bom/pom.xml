<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- It has no parent, so that importing it fixes the version of no other library. -->
  <groupId>dev.quire</groupId>
  <artifactId>quire-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>One version for all of Quire's artifacts.</description>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-io</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-hdf5</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-parquet</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-orc</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-arrow</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-json</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-excel</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-hdfs</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-spark</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-dsl</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-testing</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-plot</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-sql</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-shell</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-jupyter</artifactId><version>${project.version}</version></dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.4</version></plugin>
        <plugin><groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.5.1</version></plugin>
    </plugins>
  </build>
</project>
