package quire.io.hdfs.internal;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.UserGroupInformation;

/** One client for each name node, set up from Hadoop's usual files. */
final class NameNodes {
  // Hadoop's own defaults wait a quarter of an hour for a name node that is not there.
  private static final Map<String, String> PATIENCE =
      Map.of(
          "ipc.client.connect.timeout", "4000",
          "ipc.client.connect.max.retries", "1",
          "ipc.client.connect.max.retries.on.timeouts", "1",
          "ipc.client.rpc-timeout.ms", "10000",
          "dfs.client.failover.max.attempts", "4");

  // Not Hadoop's own cache, through which the settings above would reach the application's clients.
  private static final Map<String, DistributedFileSystem> CLIENTS = new HashMap<>();

  private NameNodes() {}

  /** Returns the client of a host and port, of a name service, or for "" of the default one. */
  static synchronized DistributedFileSystem client(String authority) throws IOException {
    DistributedFileSystem client = CLIENTS.get(authority);
    if (client == null) {
      client = connect(authority, configuration());
      CLIENTS.put(authority, client);
    }
    return client;
  }

  private static DistributedFileSystem connect(String authority, Configuration settings)
      throws IOException {
    URI uri =
        authority.isEmpty()
            ? FileSystem.getDefaultUri(settings)
            : URI.create("hdfs://" + authority);
    if (!"hdfs".equalsIgnoreCase(uri.getScheme())) {
      throw new IOException(
          "no name node is known. Write hdfs://host:port/path, or set HADOOP_CONF_DIR to a folder"
              + " whose core-site.xml gives one as fs.defaultFS");
    }
    if (!UserGroupInformation.isInitialized()) {
      UserGroupInformation.setConfiguration(settings);
    }
    DistributedFileSystem client = new DistributedFileSystem();
    client.initialize(uri, settings);
    return client;
  }

  private static Configuration configuration() throws IOException {
    Configuration settings = new HdfsConfiguration();
    String named = Objects.requireNonNullElse(System.getenv("HADOOP_CONF_DIR"), "");
    String home = Objects.requireNonNullElse(System.getenv("HADOOP_HOME"), "");
    if (!named.isEmpty() && !Files.isDirectory(Path.of(named))) {
      throw new IOException("HADOOP_CONF_DIR is " + named + ", which is not a folder");
    }
    if (!named.isEmpty() || !home.isEmpty()) {
      Path folder = named.isEmpty() ? Path.of(home, "etc", "hadoop") : Path.of(named);
      for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
        if (Files.exists(folder.resolve(name))) {
          settings.addResource(folder.resolve(name).toUri().toURL());
        }
      }
    }
    PATIENCE.forEach(
        (key, value) -> {
          String[] sources = settings.getPropertySources(key);
          if (sources == null || Stream.of(sources).allMatch(s -> s.endsWith("-default.xml"))) {
            settings.set(key, value);
          }
        });
    return settings;
  }
}
