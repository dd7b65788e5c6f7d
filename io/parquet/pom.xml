<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-parquet</artifactId>
  <description>Parquet files.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-io</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-json</artifactId></dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId><artifactId>parquet-hadoop</artifactId><version>1.18.2</version>
      <exclusions>
        <exclusion><groupId>org.xerial.snappy</groupId><artifactId>snappy-java</artifactId></exclusion>
        <exclusion><groupId>com.github.luben</groupId><artifactId>zstd-jni</artifactId></exclusion>
        <exclusion><groupId>commons-pool</groupId><artifactId>commons-pool</artifactId></exclusion>
        <exclusion><groupId>javax.annotation</groupId><artifactId>javax.annotation-api</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- For javac alone, which must see the overloads that Quire does not call. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId><version>3.5.0</version><scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId></dependency>
    <dependency><groupId>org.apache.arrow</groupId><artifactId>arrow-format</artifactId><version>19.0.0</version></dependency>
    <dependency><groupId>org.brotli</groupId><artifactId>dec</artifactId><version>0.1.2</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><scope>runtime</scope></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <classpathDependencyExcludes>org.apache.hadoop:hadoop-client-api</classpathDependencyExcludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
