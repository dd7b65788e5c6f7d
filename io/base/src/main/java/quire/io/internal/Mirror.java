package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import quire.core.Settings;
import quire.core.internal.Table;

/**
 * A scratch folder that holds local copies of remote files, since formats read and write local
 * ones. It goes when it is closed or the JVM ends; after a kill, the next process removes it.
 */
final class Mirror implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final Set<Mirror> OPEN = ConcurrentHashMap.newKeySet();
  private static final String PREFIX = "quire-mirror-";
  private static final String LOCK = "lock";

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Mirror::close)));
    removeAbandoned();
  }

  private final Path root;
  private final FileChannel lock;

  Mirror() throws IOException {
    root = Files.createTempDirectory(Settings.scratchFolder(), PREFIX);
    // Locked before it has its name, so that no other process takes this folder for abandoned.
    Path unnamed = root.resolve("new");
    lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(unnamed, root.resolve(LOCK));
    OPEN.add(this);
  }

  /** Returns the place for a copy, whose folder exists. */
  Path place(String path) throws IOException {
    Path files = root.resolve("files");
    Path place = files.resolve(path).normalize();
    if (!place.startsWith(files)) {
      throw new IOException("the name '" + path + "' leads out of its folder");
    }
    Files.createDirectories(requireNonNull(place.getParent()));
    return place;
  }

  /** Keeps the copies until nothing can read the table any more. */
  void closeAfter(Table table) {
    List<Object> readers = new ArrayList<>(table.vectors());
    readers.add(table.extent());
    AtomicInteger left = new AtomicInteger(readers.size());
    Runnable release =
        () -> {
          if (left.decrementAndGet() == 0) {
            close();
          }
        };
    readers.forEach(reader -> CLEANER.register(reader, release));
  }

  @Override
  public void close() {
    if (OPEN.remove(this)) {
      IOUtils.closeQuietly(lock);
      FileUtils.deleteQuietly(root.toFile());
    }
  }

  @SuppressWarnings("EmptyCatch")
  private static void removeAbandoned() {
    File[] folders =
        Settings.scratchFolder().toFile().listFiles((in, name) -> name.startsWith(PREFIX));
    for (File folder : Objects.requireNonNullElse(folders, new File[0])) {
      try (FileChannel lock =
          FileChannel.open(folder.toPath().resolve(LOCK), StandardOpenOption.WRITE)) {
        if (lock.tryLock() != null) {
          FileUtils.deleteQuietly(folder);
        }
      } catch (IOException | OverlappingFileLockException e) {
        // It is another user's, or in use.
      }
    }
  }
}
