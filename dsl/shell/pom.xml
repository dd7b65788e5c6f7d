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

  <properties>
    <!-- The version that progressbar is built on. -->
    <jline.version>3.29.0</jline.version>
  </properties>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-dsl</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-sql</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-hdf5</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-parquet</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-orc</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-arrow</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-json</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-excel</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-hdfs</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-plot</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-testing</artifactId></dependency>
    <dependency><groupId>tech.units</groupId><artifactId>indriya</artifactId></dependency>
    <dependency><groupId>org.ejml</groupId><artifactId>ejml-core</artifactId></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId></dependency>
    <dependency><groupId>me.tongfei</groupId><artifactId>progressbar</artifactId><version>0.10.2</version></dependency>
    <dependency><groupId>org.jline</groupId><artifactId>jline-reader</artifactId><version>${jline.version}</version></dependency>
    <dependency><groupId>org.jline</groupId><artifactId>jline-terminal-jni</artifactId><version>${jline.version}</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><scope>runtime</scope></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><scope>test</scope></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <!-- Help takes its examples from the manual. -->
      <resource>
        <directory>../../docs</directory>
        <targetPath>META-INF/quire/manual</targetPath>
        <includes><include>*.md</include></includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive><manifest><addDefaultImplementationEntries>true</addDefaultImplementationEntries></manifest></archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
