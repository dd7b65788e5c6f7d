package quire.io.spark.internal;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import quire.core.internal.runtime.Cache;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Table;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.volume.VolumeWriter;

/**
 * The file systems that a Spark session knows. Local files go past Hadoop where it would not map,
 * sync or rename them as they need.
 */
final class Disks implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int PAGE_BITS = 17;
  private static final int LOCK_TRIES = 300;
  private static final int LOCK_PAUSE_MILLIS = 100;

  private final SerializableConfiguration settings;

  /** A file that is open for reading. */
  record Opened(Region region, Closeable stream) implements Closeable {
    @Override
    public void close() throws IOException {
      stream.close();
    }
  }

  Disks(Configuration settings) {
    this.settings = new SerializableConfiguration(settings);
  }

  static Disks of(SparkSession session) {
    return new Disks(session.sessionState().newHadoopConf());
  }

  /** Returns a path that means the same to every executor. */
  Path resolve(String given) throws IOException {
    Path path = new Path(given.replaceFirst("(?i)^nfs:(?=///)", "file:"));
    return of(path).makeQualified(path);
  }

  FileSystem of(Path path) throws IOException {
    FileSystem system = path.getFileSystem(settings.value());
    // Volumes have checksums of their own, and need no .crc files.
    return system instanceof LocalFileSystem checked ? checked.getRawFileSystem() : system;
  }

  boolean exists(Path path) throws IOException {
    return of(path).exists(path);
  }

  /** Returns whether a path is a file, or a folder that is not empty. */
  boolean holdsAnything(Path path) throws IOException {
    return exists(path)
        && (of(path).getFileStatus(path).isFile() || of(path).listStatus(path).length > 0);
  }

  /** Maps a local file. Of any other, only the pages that are read are fetched. */
  Opened open(Path file) throws IOException {
    if (isLocal(file)) {
      return new Opened(Region.map(local(file)), () -> {});
    }
    long size = of(file).getFileStatus(file).getLen();
    FSDataInputStream in = of(file).open(file);
    IntFunction<ByteBuffer> fetch =
        number -> {
          long start = (long) number << PAGE_BITS;
          byte[] bytes = new byte[(int) Math.min(1 << PAGE_BITS, size - start)];
          try {
            in.readFully(start, bytes);
          } catch (IOException e) {
            throw FileErrors.of("read", file, e);
          }
          return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        };
    Cache<ByteBuffer> pages = new Cache<>();
    IntFunction<ByteBuffer> fetcher =
        number -> pages.get(number, () -> fetch.apply(number), ByteBuffer::capacity);
    return new Opened(Region.fetched(file.toString(), size, PAGE_BITS, fetcher), in);
  }

  /** Writes a new volume, and its folder if need be, and returns its digest. */
  String write(Table table, Path file) throws IOException {
    of(file).mkdirs(file.getParent());
    String digest;
    try (OutputStream out = create(file)) {
      digest = VolumeWriter.write(table, out);
    }
    sync(file);
    return digest;
  }

  /** Makes a file, or fails if it is there. */
  OutputStream create(Path file) throws IOException {
    return isLocal(file)
        ? Files.newOutputStream(local(file), StandardOpenOption.CREATE_NEW)
        : of(file).create(file, false);
  }

  /** Waits until it can make a file, by which jobs that change one folder take turns. */
  void lock(Path lock) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        create(lock).close();
        return;
      } catch (FileAlreadyExistsException | org.apache.hadoop.fs.FileAlreadyExistsException e) {
        if (tries == LOCK_TRIES) {
          throw new IOException(
              "another job holds " + lock + "; if none is running, delete that file", e);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOCK_PAUSE_MILLIS));
        Parallel.checkInterrupt();
      }
    }
  }

  /** Renames in one step, over a file or an empty folder. */
  void rename(Path from, Path to) throws IOException {
    if (isLocal(from)) {
      Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
    } else {
      FileContext.getFileContext(to.toUri(), settings.value())
          .rename(from, to, Options.Rename.OVERWRITE);
    }
  }

  void sync(Path path) throws IOException {
    if (isLocal(path)) {
      AtomicFile.sync(local(path));
    }
  }

  void delete(Path file) throws IOException {
    if (!of(file).delete(file, false)) {
      throw new IOException("cannot delete " + file);
    }
  }

  /** Deletes what nothing refers to. If that fails it takes up room, and does no other harm. */
  void discard(Path path) {
    try {
      of(path).delete(path, true);
    } catch (IOException e) {
      System.getLogger("quire").log(System.Logger.Level.WARNING, "Cannot delete " + path, e);
    }
  }

  static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  static java.nio.file.Path local(Path path) {
    return new File(path.toUri().getPath()).toPath();
  }
}
