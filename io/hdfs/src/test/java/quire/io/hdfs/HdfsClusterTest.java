package quire.io.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Table;
import quire.io.BinStream;
import quire.io.BinaryFiles;
import quire.io.Formats;

class HdfsClusterTest {
  @TempDir static java.nio.file.Path folder;
  private static MiniDFSCluster cluster;
  private static FileSystem files;
  private static String root;

  @BeforeAll
  static void start() throws IOException {
    cluster = MiniCluster.start(folder.resolve("cluster"));
    files = cluster.getFileSystem();
    root = MiniCluster.url(cluster);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static Cursor table(int rows) {
    return Cursor.of(
        Column.of("id", DataType.LONG, Series.of(rows, i -> i * 1_000_003L)),
        Column.of("name", DataType.STRING, Series.of(rows, i -> i % 7 == 3 ? null : "é" + i)),
        Column.of("day", DataType.DATE, Series.of(rows, i -> LocalDate.ofEpochDay(i % 20_000))));
  }

  private static void put(String path, byte[] bytes) throws IOException {
    try (OutputStream out = files.create(new Path(path))) {
      out.write(bytes);
    }
  }

  private static List<String> names(String path) throws IOException {
    return Stream.of(files.listStatus(new Path(path)))
        .map(FileStatus::getPath)
        .map(Path::getName)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"isam", "csv", "parquet", "orc", "csv.gz", "isam.zst"})
  void everyFormatIsWrittenAndRead(String extension) throws IOException {
    String path = "/" + extension + "/a b%20é." + extension;
    Formats.write(table(3), root + path);
    Cursor table = table(120_000);
    Formats.write(table, root + path);
    assertThat(names("/" + extension)).containsExactly("a b%20é." + extension);
    assertThat(Digests.of(Table.of(Formats.read(root + path))))
        .isEqualTo(Digests.of(Table.of(table)));
  }

  @Test
  void aFolderOrAFilterIsOneTable() throws IOException {
    Formats.write(table(2), root + "/days/a.isam");
    Formats.write(table(3), root + "/days/b.isam");
    Formats.write(table(10), root + "/days/old/c.isam");
    put("/days/_SUCCESS", new byte[0]);
    assertThat(Formats.read(root + "/days").size()).isEqualTo(15);
    assertThat(Formats.read(root + "/days/:.*/[bc]\\.isam").size()).isEqualTo(13);
    Formats.write(table(1), root + "/deep/k=7/a.isam");
    assertThat(Formats.read(root + "/deep").get(0).getLong("k")).isEqualTo(7);
    put("/deep/_delta_log/0.json", new byte[0]);
    assertThatThrownBy(() -> Formats.read(root + "/deep")).hasMessageContaining("Delta");
  }

  @Test
  void binaryRecordsNeedOnlyAnotherUrl() throws IOException {
    List<String> paths = List.of("part-1", "part-2", "x/part-3", "x/y/part-4", "z");
    for (int i = 0; i < paths.size(); i++) {
      put("/run/" + paths.get(i), new byte[] {(byte) i, 0, 0, 0, 9, 1, 0, 0});
    }
    Schema schema = Schema.of(Field.of("n", DataType.INT));
    for (String base : List.of(root + "/run", root + "/run/")) {
      assertThat(BinaryFiles.open(base + ":part-\\d+").decode(schema).column(0).toLongArray())
          .containsExactly(0, 265, 1, 265);
      assertThat(BinaryFiles.open(base + ":.*/part-\\d+$").names())
          .isEqualTo(paths.subList(0, 4).stream().map(path -> root + "/run/" + path).toList());
    }
    BinStream in = BinaryFiles.open(root + "/run/z").get(0);
    in.readInt();
    assertThatThrownBy(in::readLong).hasMessageStartingWith(root + "/run/z, offset 4: ");
  }

  @Test
  void aFailedWriteLeavesTheOldFile() throws IOException {
    Formats.write(table(3), root + "/quota/t.isam");
    files.setPermission(new Path("/quota/t.isam"), new FsPermission("600"));
    Formats.write(table(4), root + "/quota/t.isam");
    assertThat(files.getFileStatus(new Path("/quota/t.isam")).getPermission())
        .hasToString("rw-------");
    files.setQuota(new Path("/quota"), Long.MAX_VALUE, 1_200_000);
    assertThatThrownBy(() -> Formats.write(table(200_000), root + "/quota/t.isam"))
        .hasMessageContainingAll("Cannot write " + root + "/quota/t.isam", "is exceeded")
        .hasMessageNotContaining("\n");
    assertThat(names("/quota")).containsExactly("t.isam");
    assertThat(Formats.read(root + "/quota/t.isam").size()).isEqualTo(4);
  }

  @Test
  void failuresNameTheUrl() throws IOException {
    assertThatThrownBy(() -> Formats.read(root + "/gone.csv"))
        .hasMessage("Cannot list " + root + "/gone.csv: no such file or folder");
    put("/bad/t.isam", new byte[100]);
    assertThatThrownBy(() -> Formats.read(root + "/bad/t.isam"))
        .hasMessageStartingWith(root + "/bad/t.isam is not a Quire volume");
    files.mkdirs(new Path("/bad/folder.csv"));
    assertThatThrownBy(() -> Formats.write(table(1), root + "/bad/folder.csv"))
        .hasMessageEndingWith("it is a folder");
  }

  @Test
  void theDefaultNameNodeComesFromHadoopsFiles() throws IOException {
    Formats.write(table(6), root + "/site/t.csv");
    String site = Child.site(folder.resolve("home/etc/hadoop"), "fs.defaultFS", root);
    assertThat(Child.read("hdfs:///site/t.csv", Map.of("HADOOP_CONF_DIR", site)))
        .isEqualTo("6 rows");
    assertThat(Child.read("hdfs:///site/t.csv", Map.of("HADOOP_HOME", folder + "/home")))
        .isEqualTo("6 rows");
  }

  @Test
  void aSilentNameNodeIsGivenUp() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
      assertThatThrownBy(() -> Formats.read("hdfs://127.0.0.1:" + silent.getLocalPort() + "/a.csv"))
          .hasMessageContainingAll("does not answer", "10000 millis");
    }
  }
}
