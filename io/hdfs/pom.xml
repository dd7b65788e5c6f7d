<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-hdfs</artifactId>
  <description>Files on HDFS.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-io</artifactId></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>3.5.0</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId><version>3.5.0</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><scope>test</scope></dependency>
  </dependencies>

  <profiles>
    <!-- Without the profile "cluster", the tests that need a cluster are not even compiled. -->
    <profile>
      <id>no-cluster</id>
      <activation><activeByDefault>true</activeByDefault></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration><testExcludes><exclude>**/*Cluster*</exclude></testExcludes></configuration>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration><excludes><exclude>**/*Cluster*</exclude></excludes></configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>cluster</id>
      <dependencies>
        <dependency><groupId>dev.quire</groupId><artifactId>quire-parquet</artifactId><scope>test</scope></dependency>
        <dependency><groupId>dev.quire</groupId><artifactId>quire-orc</artifactId><scope>test</scope></dependency>
        <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-minicluster</artifactId><scope>test</scope></dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions><execution><goals><goal>test-jar</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
