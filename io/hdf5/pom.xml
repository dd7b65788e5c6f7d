<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-hdf5</artifactId>
  <description>HDF5 files.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-io</artifactId></dependency>
    <!-- Classes outside io.jhdf.api are in use, so check them before changing this version. -->
    <dependency><groupId>io.jhdf</groupId><artifactId>jhdf</artifactId><version>0.13.0</version></dependency>
    <dependency><groupId>com.ning</groupId><artifactId>compress-lzf</artifactId><version>1.2.0</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>
