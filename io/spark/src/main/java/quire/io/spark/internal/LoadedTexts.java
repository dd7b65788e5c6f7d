package quire.io.spark.internal;

import java.io.Closeable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Schema;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Keyed;
import quire.core.internal.vector.Table;
import quire.io.Csv;
import quire.io.Folder;
import quire.io.Formats;
import quire.io.internal.Provenance;
import quire.io.internal.folder.FolderReader;

/**
 * CSV files that settled their types and spellings together. Alone, one of them might mean
 * something else, as {@code 1.250} does beside {@code 3,5}; so the whole read is repeated.
 *
 * @param anyExtension whether the format was given
 * @param keyTypes the names of the types that were given for keys
 */
record LoadedTexts(
    Path path,
    List<String> asked,
    List<Provenance.Stamped> files,
    boolean anyExtension,
    @Nullable String fileColumn,
    Map<String, String> keyTypes)
    implements StoredFile {
  /** Returns whether some CSV files were read as one, and not each when it was needed. */
  static boolean areOne(Provenance.InFiles read, Table table) {
    return read.files().size() > 1
        && (!(table.extent() instanceof Keyed)
            || read.options().openAll()
            || bytes(read) <= FolderReader.LITTLE_TEXT);
  }

  static Stretch stretch(Path first, Provenance.InFiles read) {
    Map<String, String> keyTypes = new HashMap<>();
    read.options().keyTypes().forEach((key, type) -> keyTypes.put(key, type.toString()));
    LoadedTexts all =
        new LoadedTexts(
            first,
            read.asked(),
            read.files(),
            read.format() != null,
            read.options().fileColumn(),
            keyTypes);
    return new Stretch(List.of(all), Tuning.block(), 0, Stretch.UNCOUNTED, bytes(read), Map.of());
  }

  private static long bytes(Provenance.InFiles read) {
    return read.files().stream().mapToLong(Provenance.Stamped::bytes).sum();
  }

  @Override
  public Table open(Disks disks, Schema columns, List<Closeable> opened) {
    Folder folder = (anyExtension ? Folder.of(Csv.format()) : Folder.format()).openAll();
    folder = fileColumn == null ? folder : folder.fileColumn(fileColumn);
    for (Map.Entry<String, String> key : keyTypes.entrySet()) {
      folder = folder.keyType(key.getKey(), DataType.parse(key.getValue()));
    }
    Table table =
        Table.of(
            asked.size() == 1
                ? Formats.read(asked.get(0), folder)
                : Formats.readAll(asked.stream().map(java.nio.file.Path::of).toList(), folder));
    if (!(Provenance.of(table).orElse(null) instanceof Provenance.InFiles now
        && now.files().equals(files))) {
      throw StoredFile.changed(String.join(", ", asked));
    }
    return table;
  }
}
