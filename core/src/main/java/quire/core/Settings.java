package quire.core;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The resources that Quire uses, for the whole process. Each starts from a system property: {@code
 * quire.threads}, {@code quire.memory} (bytes, or a number ending in k, m or g) and {@code
 * quire.scratch}. All callers share them, and each may set {@link Limits} of its own.
 */
public final class Settings {
  private static final long MIN_BUDGET = 1 << 10;

  private static volatile int threads = Runtime.getRuntime().availableProcessors();
  private static volatile long memoryBudget = Runtime.getRuntime().maxMemory() / 4;
  private static volatile Path scratchFolder =
      Path.of(System.getProperty("quire.scratch", System.getProperty("java.io.tmpdir")));
  private static volatile ProgressListener progress = (task, done, total) -> {};
  private static volatile boolean loaded;

  private Settings() {}

  /** Returns the most threads that Quire keeps running: by default, the number of cores. */
  public static int threads() {
    load();
    return threads;
  }

  /** Sets the most threads that Quire keeps running. No result depends on it. */
  public static void threads(int count) {
    load();
    threads = checkThreads(count);
  }

  /**
   * Returns the bytes of heap that all work may use before it turns to scratch: by default, a
   * quarter.
   */
  public static long memoryBudget() {
    load();
    return memoryBudget;
  }

  /** Sets the bytes of heap that all work may use before it turns to scratch. */
  public static void memoryBudget(long bytes) {
    load();
    memoryBudget = checkBudget(bytes);
  }

  /** Returns the folder for scratch files: by default, the system's temporary folder. */
  public static Path scratchFolder() {
    return scratchFolder;
  }

  /** Sets the folder for scratch files, which must exist. */
  public static void scratchFolder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new QuireException("The scratch folder " + folder + " does not exist");
    }
    scratchFolder = folder;
  }

  /** Returns the listener to long work. The default one does nothing. */
  public static ProgressListener progress() {
    return progress;
  }

  /** Sets the listener to long work. */
  public static void progress(ProgressListener listener) {
    progress = requireNonNull(listener, "listener");
  }

  static int checkThreads(int count) {
    return (int) atLeast(1, count, "The thread count");
  }

  static long checkBudget(long bytes) {
    return atLeast(MIN_BUDGET, bytes, "The memory budget in bytes");
  }

  // Not a static initialiser, where a mistyped property would be reported as a class that cannot
  // load.
  private static void load() {
    if (!loaded) {
      synchronized (Settings.class) {
        if (!loaded) {
          threads = (int) Math.min(Short.MAX_VALUE, property("quire.threads", 1, threads));
          memoryBudget = property("quire.memory", MIN_BUDGET, memoryBudget);
          loaded = true;
        }
      }
    }
  }

  private static long property(String name, long least, long otherwise) {
    String text = System.getProperty(name);
    if (text == null) {
      return otherwise;
    }
    Matcher size =
        Pattern.compile("(\\d{1,18})|(\\d{1,9})([kmg])").matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new QuireException(
          "The property " + name + " must be a number such as 4 or 64m, not '" + text + "'");
    }
    long value =
        size.group(1) != null
            ? Long.parseLong(size.group(1))
            : Long.parseLong(size.group(2)) << (10 * ("kmg".indexOf(size.group(3)) + 1));
    return atLeast(least, value, "The property " + name);
  }

  private static long atLeast(long least, long value, String what) {
    if (value < least) {
      throw new QuireException(what + " must be at least " + least + ", not " + value);
    }
    return value;
  }
}
