package quire.io.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder that goes when it is closed. It holds a lock meanwhile, so that after a kill
 * the next process to make one in the same place can tell that it is abandoned, and remove it.
 */
public final class Workspace implements AutoCloseable {
  private static final String PREFIX = ".quire-tmp-";
  private static final String LOCK = "lock";
  private static final int MOST_REMEMBERED = 10_000;
  // Closing any channel to a file drops this process's lock on it, so our own are never probed.
  private static final Set<String> OWN = ConcurrentHashMap.newKeySet();
  // Listing a folder for every file written into it would take quadratic time.
  private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

  private final Path root;
  private @Nullable FileChannel lock;

  /** Makes a hidden folder inside another. */
  public Workspace(Path parent) throws IOException {
    if (SWEPT.size() > MOST_REMEMBERED) {
      SWEPT.clear();
    }
    if (SWEPT.add(parent)) {
      removeAbandoned(parent);
    }
    root = Files.createTempDirectory(parent, PREFIX);
    OWN.add(String.valueOf(root.getFileName()));
    try {
      Files.createDirectory(files());
    } catch (IOException e) {
      close();
      throw e;
    }
    lock();
  }

  /** Returns the folder to work in, which is empty at first and may be moved away. */
  public Path files() {
    return root.resolve("files");
  }

  @Override
  public void close() {
    delete(files());
    IOUtils.closeQuietly(lock);
    delete(root);
    OWN.remove(String.valueOf(root.getFileName()));
  }

  @SuppressWarnings("EmptyCatch")
  private void lock() {
    // Locked before it has its name, so that no other process takes this folder for abandoned.
    Path unnamed = root.resolve("new");
    try {
      lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      lock.lock();
      Files.move(unnamed, root.resolve(LOCK));
    } catch (IOException | UnsupportedOperationException e) {
      // A file system without locks can still be written to. This folder is then never swept.
    }
  }

  @SuppressWarnings("EmptyCatch")
  private static void removeAbandoned(Path parent) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path folder : folders) {
        if (!OWN.contains(String.valueOf(folder.getFileName())) && isAbandoned(folder)) {
          delete(folder.resolve("files"));
          delete(folder);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A folder may be written to without being listed.
    }
  }

  private static boolean isAbandoned(Path folder) {
    if (Files.isSymbolicLink(folder)) {
      return false;
    }
    try (FileChannel probe = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
      return probe.tryLock() != null;
    } catch (IOException | OverlappingFileLockException | UnsupportedOperationException e) {
      return false;
    }
  }

  @SuppressWarnings("EmptyCatch")
  private static void delete(Path folder) {
    try {
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      // It has been moved or removed already, or is not ours to remove.
    }
  }
}
