<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.quire</groupId>
  <artifactId>quire-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Quire</name>
  <description>An immutable, lazy dataframe for Java over memory-mapped files.</description>

  <modules>
    <module>bom</module>
    <module>core</module>
    <module>io/base</module>
    <module>io/hdf5</module>
    <module>io/parquet</module>
    <module>io/orc</module>
    <module>io/arrow</module>
    <module>io/json</module>
    <module>io/excel</module>
    <module>io/hdfs</module>
    <module>dsl/frame</module>
    <module>dsl/testing</module>
    <module>dsl/plot</module>
    <module>dsl/sql</module>
    <module>dsl/shell</module>
    <module>dsl/jupyter</module>
    <module>dist</module>
    <module>examples</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Tests tagged "slow" need minutes or gigabytes: mvn verify -Dgroups=slow -Dexcluded.tags=none -->
    <excluded.tags>slow</excluded.tags>
    <!-- Most tests are too short to repay the optimising compiler. -->
    <test.jvm>-Xmx1g -XX:TieredStopAtLevel=1</test.jvm>
    <!-- -Dwarnings=-Xlint lists every warning instead of stopping at the first. -->
    <warnings>-Werror</warnings>
  </properties>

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
      <dependency><groupId>dev.quire</groupId><artifactId>quire-dsl</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-testing</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-plot</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-sql</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-shell</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.quire</groupId><artifactId>quire-jupyter</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>io.vavr</groupId><artifactId>vavr</artifactId><version>1.0.1</version></dependency>
      <dependency><groupId>it.unimi.dsi</groupId><artifactId>fastutil-core</artifactId><version>8.5.18</version></dependency>
      <dependency><groupId>org.eclipse.collections</groupId><artifactId>eclipse-collections</artifactId><version>13.0.0</version></dependency>
      <dependency><groupId>org.eclipse.collections</groupId><artifactId>eclipse-collections-api</artifactId><version>13.0.0</version></dependency>
      <dependency><groupId>org.apache.commons</groupId><artifactId>commons-csv</artifactId><version>1.14.1</version></dependency>
      <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.22.0</version></dependency>
      <dependency><groupId>ch.randelshofer</groupId><artifactId>fastdoubleparser</artifactId><version>2.0.1</version></dependency>
      <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId><version>2.0.3</version></dependency>
      <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.18</version></dependency>
      <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.18</version></dependency>
      <dependency><groupId>tech.units</groupId><artifactId>indriya</artifactId><version>2.2.4</version></dependency>
      <dependency><groupId>org.ejml</groupId><artifactId>ejml-core</artifactId><version>0.46.1</version></dependency>
      <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-minicluster</artifactId><version>3.5.0</version></dependency>
      <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
      <dependency><groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId><version>2.0.0.1</version></dependency>
      <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version></dependency>
      <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version></dependency>
      <dependency>
        <groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>5.14.4</version>
        <type>pom</type><scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <!-- Help in the shell and the kernel reads the Javadoc of the public packages from here. -->
      <resource>
        <directory>src/main/java</directory>
        <targetPath>META-INF/quire/sources</targetPath>
        <excludes><exclude>**/internal/**</exclude><exclude>quire/examples/**</exclude></excludes>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <!-- By default each shape of string concatenation generates classes when it first runs, which slows the start. -->
          <configuration><compilerArgs><arg>-XDstringConcat=inline</arg></compilerArgs></configuration>
        </plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.4</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>${test.jvm}</argLine>
            <excludedGroups>${excluded.tags}</excludedGroups>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <systemPropertyVariables>
              <quire.root>${maven.multiModuleProjectDirectory}</quire.root>
              <quire.shared>${maven.multiModuleProjectDirectory}/../shared</quire.shared>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.database =
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <java><googleJavaFormat><version>1.28.0</version></googleJavaFormat></java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The Spark data source, and the tests that start a small HDFS cluster: mvn verify -Pcluster -->
    <profile>
      <id>cluster</id>
      <modules><module>io/spark</module></modules>
    </profile>
    <!-- ./quire builds apart, so that the checks never take its classes for checked ones. -->
    <profile>
      <id>launcher</id>
      <build><directory>${project.basedir}/target/launcher</directory></build>
    </profile>
    <!-- Source and Javadoc jars, and the archive with bin/quire: mvn package -Prelease -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions><execution><goals><goal>jar-no-fork</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.2</version>
            <configuration>
              <excludePackageNames>*.internal:*.internal.*:quire.examples.*</excludePackageNames>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The formatter, the linter and the type checker. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation><property><name>!quick</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xlint:all,-processing,-path</arg>
                    <arg>${warnings}</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=quire -Xep:ArrayRecordComponent:OFF -Xep:EnumOrdinal:OFF -Xep:MissingSummary:OFF -Xep:JavaInstantGetSecondsGetNano:OFF -Xep:JavaLocalDateTimeGetNano:OFF -Xep:JavaLocalTimeGetNano:OFF -Xep:JavaPeriodGetDays:OFF -Xep:IdentityHashMapUsage:OFF</arg>
                  </compilerArgs>
                  <annotationProcessorPaths>
                    <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                    <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.13.2</version></path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions><execution><goals><goal>check</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <dependencies>
              <dependency><groupId>com.puppycrawl.tools</groupId><artifactId>checkstyle</artifactId><version>12.3.1</version></dependency>
            </dependencies>
            <configuration>
              <configLocation>${maven.multiModuleProjectDirectory}/config/checkstyle.xml</configLocation>
              <includeTestSourceDirectory>true</includeTestSourceDirectory>
              <includeResources>false</includeResources>
              <includeTestResources>false</includeTestResources>
            </configuration>
            <executions><execution><goals><goal>check</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
