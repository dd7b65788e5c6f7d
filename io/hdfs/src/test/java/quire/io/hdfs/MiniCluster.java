package quire.io.hdfs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A name node and a data node in this process, which listen on the loopback address alone. */
public final class MiniCluster {
  private MiniCluster() {}

  /** Starts a cluster with blocks of 1 MB, so that small files have several. */
  public static MiniDFSCluster start(Path folder) throws IOException {
    Configuration settings = new HdfsConfiguration();
    for (String server : List.of("rpc", "servicerpc", "lifeline.rpc", "http", "https")) {
      settings.set("dfs.namenode." + server + "-bind-host", "127.0.0.1");
    }
    for (String server :
        List.of("datanode.", "datanode.http.", "datanode.ipc.", "namenode.http-")) {
      settings.set("dfs." + server + "address", "127.0.0.1:0");
    }
    settings.set("dfs.datanode.hostname", "127.0.0.1");
    settings.setLong("dfs.blocksize", 1 << 20);
    settings.setInt("dfs.replication", 1);
    return new MiniDFSCluster.Builder(settings, folder.toFile()).numDataNodes(1).build();
  }

  /** Returns the URL of the root, without the last slash. */
  public static String url(MiniDFSCluster cluster) {
    return "hdfs://127.0.0.1:" + cluster.getNameNodePort();
  }
}
