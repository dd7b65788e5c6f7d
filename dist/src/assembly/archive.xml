<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats><format>tar.gz</format></formats>
  <files>
    <file><source>../quire</source><outputDirectory>bin</outputDirectory><fileMode>0755</fileMode></file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
        <include>examples/*.jsh</include>
        <include>examples/*.ipynb</include>
        <include>examples/sales.csv</include>
        <include>examples/README.md</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet><outputDirectory>lib</outputDirectory><scope>runtime</scope><useProjectArtifact>false</useProjectArtifact></dependencySet>
  </dependencySets>
</assembly>
