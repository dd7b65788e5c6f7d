package quire.io.internal.fixed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import quire.core.QuireException;
import quire.core.internal.store.Region;
import quire.io.internal.AtomicFile;

/**
 * The records of a classic volume with the description that belongs to them.
 *
 * <p>Two files cannot be renamed at once, so the description alone decides. New records wait under
 * a hidden name, which a comment in the new description gives; then they are renamed, and the
 * comment is dropped. A reader gets the old table before the first step and the new one after it.
 */
record ClassicPair(ClassicMeta meta, Region records) {
  private static final String NOTE = "# The records are being replaced by ";
  private static final Pattern PENDING = Pattern.compile(NOTE + "([0-9a-f]+-[0-9a-f]+)\n");
  private static final int MARKED_BYTES = 1 << 16;
  private static final int MOST_TRIES = 100;
  private static final Object TURN = new Object();

  static ClassicPair open(Path file) throws IOException {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      Object before = version(file);
      String text = ClassicMeta.load(file);
      Optional<Region> records = map(file, pending(text));
      if (before.equals(version(file))) {
        return new ClassicPair(
            ClassicMeta.parse(file, text),
            records.orElseThrow(
                () ->
                    new QuireException(
                        "Cannot read %s: it was left half replaced, and %s describes other records"
                            .formatted(file, ClassicMeta.beside(file)))));
      }
    }
    throw new IOException("it keeps being replaced");
  }

  private static Object version(Path file) throws IOException {
    Path meta = ClassicMeta.beside(file);
    return Files.exists(meta) ? Files.readAttributes(meta, "fileKey,lastModifiedTime,size") : meta;
  }

  private static Optional<String> pending(String description) {
    Matcher note = PENDING.matcher(description);
    return note.lookingAt() ? Optional.of(note.group(1)) : Optional.empty();
  }

  private static Optional<Region> map(Path file, Optional<String> mark) throws IOException {
    if (mark.isEmpty()) {
      return Optional.of(Region.map(file));
    }
    try {
      return Optional.of(Region.map(waiting(AtomicFile.place(file), mark.get())));
    } catch (NoSuchFileException renamed) {
      return mark(file).equals(mark.get()) ? Optional.of(Region.map(file)) : Optional.empty();
    }
  }

  /** Makes finished records, and their description, those of a volume. */
  static void replace(Path target, Path finished, Path place, String description)
      throws IOException {
    Path meta = ClassicMeta.beside(target);
    synchronized (TURN) {
      byte[] old = Files.isRegularFile(meta) ? Files.readAllBytes(meta) : new byte[0];
      if (Arrays.equals(old, description.getBytes(StandardCharsets.UTF_8))) {
        AtomicFile.rename(finished, place);
        return;
      }
      // What an earlier write left undone is done first, so that a failure here loses nothing.
      Optional<Path> undone =
          pending(new String(old, StandardCharsets.UTF_8)).map(mark -> waiting(place, mark));
      if (undone.isPresent() && Files.exists(undone.get())) {
        AtomicFile.rename(undone.get(), place);
      }
      String mark = mark(finished);
      Path waiting = waiting(place, mark);
      Path folder = requireNonNull(place.getParent());
      AtomicFile.rename(finished, waiting);
      AtomicFile.sync(folder);
      String noted = NOTE + mark + "\n" + description;
      try {
        AtomicFile.write(meta, file -> Files.writeString(file, noted));
      } catch (QuireException e) {
        if (!Files.isRegularFile(meta) || Arrays.equals(old, Files.readAllBytes(meta))) {
          Files.delete(waiting);
        }
        throw e;
      }
      AtomicFile.rename(waiting, place);
      AtomicFile.sync(folder);
      AtomicFile.write(meta, file -> Files.writeString(file, description));
    }
  }

  private static Path waiting(Path place, String mark) {
    return place.resolveSibling("." + place.getFileName() + "." + mark);
  }

  /** Returns what tells records from others: their size, and a checksum of their start. */
  private static String mark(Path records) throws IOException {
    CRC32 sum = new CRC32();
    try (InputStream in = Files.newInputStream(records)) {
      sum.update(in.readNBytes(MARKED_BYTES));
    }
    return "%x-%x".formatted(Files.size(records), sum.getValue());
  }
}
