<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quire-spark</artifactId>
  <description>Runs frames on Spark, and is its data source for volumes and database tables.</description>

  <properties>
    <test.jvm>-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</test.jvm>
  </properties>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-dsl</artifactId></dependency>
    <dependency><groupId>org.apache.spark</groupId><artifactId>spark-sql_2.13</artifactId><version>4.3.0</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-sql</artifactId><scope>test</scope></dependency>
    <!-- This runs on the libraries that Spark supplies. -->
    <dependency>
      <groupId>dev.quire</groupId><artifactId>quire-parquet</artifactId><scope>test</scope>
      <exclusions>
        <exclusion><groupId>org.apache.parquet</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.arrow</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.fasterxml.jackson.core</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.slf4j</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- The frames and the tables of TPC-H. -->
    <dependency>
      <groupId>dev.quire</groupId><artifactId>quire-examples</artifactId><version>${project.version}</version><scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>dev.quire</groupId><artifactId>quire-examples</artifactId><version>${project.version}</version>
      <type>test-jar</type><scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>io.trino.tpch</groupId><artifactId>tpch</artifactId><version>1.2</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><scope>test</scope></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-hdfs</artifactId><scope>test</scope></dependency>
    <dependency>
      <groupId>dev.quire</groupId><artifactId>quire-hdfs</artifactId><version>${project.version}</version>
      <type>test-jar</type><scope>test</scope>
    </dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-minicluster</artifactId><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
          </environmentVariables>
        </configuration>
      </plugin>
      <!-- target/lib holds what spark-submit needs besides this module's jar. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
