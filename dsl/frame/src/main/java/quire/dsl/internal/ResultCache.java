package quire.dsl.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.Shards;
import quire.io.Volume;

/** Keeps results as volumes, each named by the digest of the expression that computes it. */
public final class ResultCache {
  // Raise this when a verb's result is corrected, so that no stored result outlives the fault.
  private static final int MEANING = 3;

  private ResultCache() {}

  /** Opens the stored result, or computes and stores it if there is none or it is damaged. */
  public static Table open(Path folder, Table table, Term term, String key) {
    MessageDigest name = Digests.sha256();
    Digests.update(name, MEANING, Digests.VERSION);
    Digests.update(name, term.toString());
    Digests.update(name, key);
    for (Field field : table.schema().fields()) {
      Digests.update(name, field + " " + field.metadata());
    }
    Path file = folder.resolve(Digests.hex(name.digest()) + ".isam");
    return stored(file).orElseGet(() -> store(table, folder, file));
  }

  private static Optional<Table> stored(Path file) {
    try {
      return Optional.of(Table.of(Formats.read(file)));
    } catch (QuireException missingOrDamaged) {
      return Optional.empty();
    }
  }

  private static Table store(Table table, Path folder, Path file) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new QuireException("Cannot make the cache folder " + folder + ": " + e, e);
    }
    boolean tooLarge =
        table.schema().types().stream().anyMatch(DataType::isNested)
            && Tuning.isLarge(table.extent().rowCount());
    Formats.write(table, file, tooLarge ? Shards.format() : Volume.format());
    return Table.of(Formats.read(file));
  }
}
