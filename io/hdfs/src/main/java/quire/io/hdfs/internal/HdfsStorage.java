package quire.io.hdfs.internal;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.IOUtils;
import quire.io.internal.Storage;

/** Files on HDFS. */
public final class HdfsStorage implements Storage {
  private interface Call<T> {
    T on(DistributedFileSystem client, Path path) throws IOException;
  }

  @Override
  public String scheme() {
    return "hdfs";
  }

  @Override
  public List<String> list(String url) throws IOException {
    return call(
        url,
        (client, path) -> client.getFileStatus(path).isFile() ? List.of("") : walk(client, path));
  }

  @Override
  public InputStream open(String url) throws IOException {
    return call(url, DistributedFileSystem::open);
  }

  @Override
  public void replace(String url, java.nio.file.Path content) throws IOException {
    call(url, (client, path) -> replace(client, path, content));
  }

  private static Path replace(DistributedFileSystem client, Path target, java.nio.file.Path content)
      throws IOException {
    FileStatus old = client.exists(target) ? client.getFileStatus(target) : null;
    if (old != null && old.isDirectory()) {
      throw new IOException("it is a folder");
    }
    Path temporary = new Path(target.getParent(), ".tmp" + UUID.randomUUID());
    OutputStream out = client.create(temporary, false);
    // No try-with-resources: a failed stream throws the same exception again when it is closed.
    try {
      if (old != null) {
        client.setPermission(temporary, old.getPermission());
      }
      Files.copy(content, out);
      out.close();
      client.rename(temporary, target, Options.Rename.OVERWRITE);
      return target;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(out);
      try {
        client.delete(temporary, false);
      } catch (IOException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
  }

  private static List<String> walk(DistributedFileSystem client, Path folder) throws IOException {
    List<String> files = new ArrayList<>();
    for (FileStatus entry : client.listStatus(folder)) {
      String name = entry.getPath().getName();
      if (entry.isDirectory()) {
        walk(client, entry.getPath()).forEach(file -> files.add(name + "/" + file));
      } else {
        files.add(name);
      }
    }
    return files;
  }

  /** Makes a call, and puts a failure in few words: Hadoop's own hold the server's stack trace. */
  private static <T> T call(String url, Call<T> call) throws IOException {
    String[] parts = url.split("/", 4);
    String nameNode = parts[2];
    try {
      DistributedFileSystem client = NameNodes.client(nameNode);
      nameNode = client.getUri().getAuthority();
      return call.on(client, new Path(null, null, "/" + parts[3]));
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(url);
    } catch (SocketException | SocketTimeoutException | EOFException e) {
      throw new IOException(
          "the name node %s does not answer (%s)".formatted(nameNode, firstLine(rootOf(e))), e);
    } catch (IOException | RuntimeException e) {
      throw new IOException(
          e.getCause() instanceof UnknownHostException
              ? "the name node is unknown: " + firstLine(e.getCause())
              : firstLine(e),
          e);
    }
  }

  private static Throwable rootOf(Throwable failure) {
    return failure.getCause() == null ? failure : rootOf(failure.getCause());
  }

  private static String firstLine(Throwable failure) {
    return Objects.requireNonNullElse(failure.getMessage(), "")
        .lines()
        .findFirst()
        .orElse(failure.getClass().getSimpleName());
  }
}
