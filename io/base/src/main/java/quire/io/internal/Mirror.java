package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import quire.core.Settings;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Table;

/**
 * A scratch folder that holds local copies of remote files, since formats read and write local
 * ones. It goes when it is closed or the JVM ends; after a kill, the next process removes it.
 */
final class Mirror implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final Set<Mirror> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Mirror::close)));
  }

  private final Workspace workspace;

  Mirror() {
    try {
      workspace = new Workspace(Settings.scratchFolder());
    } catch (IOException e) {
      throw Store.failure(e);
    }
    OPEN.add(this);
  }

  /** Returns the place for a copy, whose folder exists. */
  Path place(String path) throws IOException {
    Path files = workspace.files();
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
      workspace.close();
    }
  }
}
