package quire.io.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.BinaryFiles;
import quire.io.Formats;

class NoNameNodeTest {
  @TempDir Path folder;

  @Test
  void aClosedPortIsNamed() throws IOException {
    // Bound, so that nothing else gets the port, but not listening.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress("127.0.0.1", 0));
      String node = "127.0.0.1:" + closed.getLocalPort();
      assertThatThrownBy(() -> BinaryFiles.open("hdfs://" + node + "/run:part-\\d+"))
          .isInstanceOf(QuireException.class)
          .hasMessageStartingWith(
              "Cannot list hdfs://%s/run: the name node %1$s does not answer".formatted(node));
      assertThatThrownBy(
              () -> Formats.write(Cursor.of(Column.ofInts("n", 1)), "hdfs://" + node + "/n.isam"))
          .hasMessageContainingAll("Cannot write", "does not answer");
    }
  }

  @Test
  void theSitesOwnTimeoutWins() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
      String site = Child.site(folder, "ipc.client.rpc-timeout.ms", "321");
      assertThat(
              Child.read(
                  "hdfs://127.0.0.1:" + silent.getLocalPort() + "/a.csv",
                  Map.of("HADOOP_CONF_DIR", site)))
          .contains("does not answer", "321 millis");
    }
  }

  @Test
  void aMissingDefaultIsExplained() throws IOException {
    assertThat(Child.read("hdfs:///a.csv", Map.of()))
        .contains("no name node is known", "fs.defaultFS");
    assertThat(Child.read("hdfs:///a.csv", Map.of("HADOOP_CONF_DIR", folder + "/gone")))
        .contains("gone, which is not a folder");
  }
}
