package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import quire.core.QuireException;

/** Replaces a file in one step: written under a temporary name, synced, then renamed. */
public final class AtomicFile {
  /** Writes a new file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  private AtomicFile() {}

  /**
   * Replaces the target, or leaves it as it was. Missing folders are made, and a link is followed.
   * The new file is written under the target's name in a {@link Workspace} beside it.
   */
  public static void write(Path target, Content content) {
    try {
      if (Files.isDirectory(target)) {
        throw new QuireException("Cannot write " + target + ": it is a folder");
      }
      Path real = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
      Path folder = requireNonNull(real.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      try (Workspace workspace = new Workspace(folder)) {
        Path temporary = workspace.files().resolve(String.valueOf(target.getFileName()));
        content.writeTo(temporary);
        sync(temporary);
        if (Files.exists(real)
            && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(real));
        }
        Files.move(temporary, real, StandardCopyOption.ATOMIC_MOVE);
      }
      sync(folder);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", target, e);
    }
  }

  /** Forces a file, or the names in a folder, to disk. */
  public static void sync(Path path) throws IOException {
    boolean folder = Files.isDirectory(path);
    // Only POSIX systems can open a folder, and only they need to.
    if (!folder || path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel =
          FileChannel.open(path, folder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
  }
}
