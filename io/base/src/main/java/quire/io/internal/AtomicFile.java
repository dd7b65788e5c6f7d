package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import quire.core.QuireException;

/** Replaces a file in one step: written under a temporary name, synced, then renamed. */
public final class AtomicFile {
  private static final int MOST_LINKS = 40;

  /** Writes a new file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  /** Puts a finished file in the place of another. */
  @FunctionalInterface
  public interface Swap {
    void move(Path finished, Path place) throws IOException;
  }

  private AtomicFile() {}

  /**
   * Replaces the target, or leaves it as it was. Missing folders are made, and a link is followed.
   * The new file is written under the target's name in a {@link Workspace} beside it. A pipe or a
   * device stays, and is sent the content once that is complete.
   */
  public static void write(Path target, Content content) {
    try {
      if (isStream(target)) {
        try (Mirror mirror = new Mirror()) {
          Path copy = mirror.place(String.valueOf(target.getFileName()));
          content.writeTo(copy);
          try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
            Files.copy(copy, out);
          }
        }
        return;
      }
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", target, e);
    }
    write(target, content, AtomicFile::rename);
  }

  /** As {@link #write(Path, Content)}, for a file that takes more than a rename to put in place. */
  public static void write(Path target, Content content, Swap swap) {
    try {
      if (Files.isDirectory(target) || isStream(target)) {
        throw new QuireException(
            "Cannot write %s: it is %s"
                .formatted(target, Files.isDirectory(target) ? "a folder" : "a pipe or a device"));
      }
      Path real = place(target);
      Path folder = requireNonNull(real.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      try (Workspace workspace = new Workspace(folder)) {
        Path temporary = workspace.files().resolve(String.valueOf(target.getFileName()));
        content.writeTo(temporary);
        sync(temporary);
        copyAccess(real, temporary);
        swap.move(temporary, real);
      }
      sync(folder);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", target, e);
    }
  }

  /** Gives a file or folder another name in one step. */
  public static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns where the links of a path end, whether or not anything is there yet. */
  public static Path place(Path target) throws IOException {
    Path place = target.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(place) && !isDescriptor(place); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("its links lead in a circle");
      }
      place = place.resolveSibling(Files.readSymbolicLink(place));
    }
    return place;
  }

  private static boolean isStream(Path target) throws IOException {
    return Files.exists(target)
        && !Files.isDirectory(target)
        && (!Files.isRegularFile(target) || Files.isSymbolicLink(place(target)));
  }

  /** /dev/stdout leads to such a link. The file behind it is one that a shell is writing to. */
  private static boolean isDescriptor(Path link) throws IOException {
    return requireNonNull(link.getParent()).toRealPath().toString().matches("/proc/.*/fd");
  }

  /** Gives a new file the permissions of an old one, and its owner and group as far as allowed. */
  @SuppressWarnings("EmptyCatch")
  public static void copyAccess(Path old, Path fresh) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(fresh, PosixFileAttributeView.class);
    if (view == null || !Files.exists(old)) {
      return;
    }
    PosixFileAttributes was = Files.readAttributes(old, PosixFileAttributes.class);
    view.setPermissions(was.permissions());
    try {
      view.setGroup(was.group());
      view.setOwner(was.owner());
    } catch (FileSystemException e) {
      // Only root may give a file away, and only a member may give it to a group.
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
