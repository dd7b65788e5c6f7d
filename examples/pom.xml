<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.quire</groupId>
    <artifactId>quire-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>quire-examples</artifactId>
  <description>Runnable tours and the benchmarks.</description>

  <dependencies>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-shell</artifactId></dependency>
    <dependency><groupId>dev.quire</groupId><artifactId>quire-jupyter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><scope>test</scope></dependency>
    <dependency><groupId>io.trino.tpch</groupId><artifactId>tpch</artifactId><version>1.2</version><scope>test</scope></dependency>
    <dependency><groupId>org.dflib</groupId><artifactId>dflib-csv</artifactId><version>2.0.0-M6</version></dependency>
    <dependency><groupId>org.locationtech.jts</groupId><artifactId>jts-core</artifactId><version>1.20.0</version></dependency>
    <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId><version>1.37</version></dependency>
    <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-generator-annprocess</artifactId><version>1.37</version><scope>runtime</scope></dependency>
    <dependency><groupId>tech.tablesaw</groupId><artifactId>tablesaw-core</artifactId><version>0.44.4</version></dependency>
  </dependencies>

  <profiles>
    <!-- Spark's tests run the queries of TPC-H too. -->
    <profile>
      <id>cluster</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <goals><goal>test-jar</goal></goals>
                <configuration><includes><include>**/TpchData*.class</include></includes></configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
