package quire.sql.internal.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.dsl.Frame;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;

/**
 * The files that a session has read lately, so that a CSV is parsed once for as long as it is
 * unchanged.
 */
final class OpenFiles {
  private static final int MOST = 64;

  // A file that was written within one tick of its file system's clock may change and keep its
  // time.
  private static final long TICK_MILLIS = 2000;

  private record Request(List<Path> paths, FileOptions options) {}

  private record Stamp(Path file, long size, FileTime changed, @Nullable Object identity) {
    boolean isFresh() {
      return Math.abs(System.currentTimeMillis() - changed.toMillis()) < TICK_MILLIS;
    }
  }

  private record Opened(List<Stamp> stamps, Frame frame) {}

  private final Map<Request, Opened> recent = new LinkedHashMap<>(MOST, 0.75f, true);

  /** Reads files, folders and globs as one table. */
  synchronized Frame read(List<Path> paths, FileOptions options) {
    List<Path> files =
        paths.stream()
            .flatMap(path -> FileSets.expand(path, options.format() != null).stream())
            .toList();
    List<Stamp> stamps = files.stream().filter(Files::isRegularFile).map(OpenFiles::stamp).toList();
    if (stamps.size() < files.size() || stamps.stream().anyMatch(Stamp::isFresh)) {
      return options.read(paths, files);
    }
    Request request = new Request(paths, options);

    Opened opened = recent.get(request);
    if (opened == null || !opened.stamps.equals(stamps)) {
      opened = new Opened(stamps, options.read(paths, files));
      recent.put(request, opened);
      if (recent.size() > MOST) {
        recent.remove(recent.keySet().iterator().next());
      }
    }
    return opened.frame;
  }

  synchronized void clear() {
    recent.clear();
  }

  private static Stamp stamp(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return new Stamp(file, now.size(), now.lastModifiedTime(), now.fileKey());
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }
}
