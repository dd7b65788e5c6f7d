package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import quire.io.internal.AtomicFile;
import quire.io.internal.volume.VolumeReader;

/** Every file operation of a database. Tests override them, to fail each in turn. */
public class Disk {
  // Closing any channel on a file drops the process's POSIX lock on it, so a second writer in this
  // process must be turned away before it opens one.
  private static final Map<Path, FileChannel> LOCKED = new HashMap<>();

  /** Writes the bytes of a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Returns whether there is something at this path. It does not answer no for an error. */
  public boolean exists(Path path) throws IOException {
    try {
      Files.readAttributes(path, "size");
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  public boolean isFolder(Path path) throws IOException {
    return Files.isDirectory(path);
  }

  /** Returns the names in a folder. */
  public List<String> list(Path folder) throws IOException {
    try (Stream<Path> paths = Files.list(folder)) {
      return paths.map(path -> String.valueOf(path.getFileName())).sorted().toList();
    }
  }

  public byte[] read(Path file) throws IOException {
    return Files.readAllBytes(file);
  }

  public VolumeReader open(Path file) throws IOException {
    return VolumeReader.open(file);
  }

  /** Makes a folder, unless it is there. */
  public void createFolder(Path folder) throws IOException {
    Files.createDirectories(folder);
  }

  /** Writes a file that must not exist. */
  public void write(Path file, Content content) throws IOException {
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      content.writeTo(out);
    }
  }

  /** Forces a file, or the names in a folder, to disk. */
  public void sync(Path path) throws IOException {
    AtomicFile.sync(path);
  }

  /** Renames a file in one step, over any that has the new name. */
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Deletes a file, if it is there. */
  public void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
  }

  /** Takes a lock that ends with the process, unless somebody has it. */
  public Optional<Closeable> lock(Path file) throws IOException {
    Path real = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
    synchronized (LOCKED) {
      if (LOCKED.containsKey(real)) {
        return Optional.empty();
      }
      FileChannel channel =
          FileChannel.open(real, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        if (channel.tryLock() == null) {
          return Optional.empty();
        }
        LOCKED.put(real, channel);
      } finally {
        if (!LOCKED.containsKey(real)) {
          channel.close();
        }
      }
      return Optional.of(
          () -> {
            synchronized (LOCKED) {
              LOCKED.remove(real, channel);
              channel.close();
            }
          });
    }
  }
}
