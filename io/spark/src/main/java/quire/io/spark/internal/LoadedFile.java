package quire.io.spark.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.vector.Table;
import quire.io.Csv;
import quire.io.Format;
import quire.io.Formats;
import quire.io.internal.Providers;

/**
 * A file of another format than volumes, which Quire's own reader reads with no options.
 *
 * @param provider the name of the class that provides the format
 * @param modified milliseconds from 1970, or null if that is not known
 * @param nested whether lists and structs are read as such
 */
record LoadedFile(Path path, String provider, long bytes, @Nullable Long modified, boolean nested)
    implements StoredFile {
  @Override
  public Table open(Disks disks, Schema columns, List<Closeable> opened) throws IOException {
    requireUnchanged(disks);
    Format format = nested ? format().nested() : format();
    Table table = read(format);
    // Codes that are text in other files may all look like numbers in this one.
    List<Field> texts =
        columns.stream()
            .filter(field -> field.type().equals(DataType.STRING))
            .filter(field -> table.schema().contains(field.name()))
            .filter(field -> !table.schema().field(field.name()).type().equals(field.type()))
            .toList();
    return format instanceof Csv csv && !texts.isEmpty()
        ? read(csv.types(Schema.of(texts)))
        : table;
  }

  void requireUnchanged(Disks disks) throws IOException {
    FileStatus now = disks.of(path).getFileStatus(path);
    if (now.getLen() != bytes || (modified != null && modified != now.getModificationTime())) {
      throw StoredFile.changed(path);
    }
  }

  private Format format() {
    return Providers.all()
        .filter(each -> each.getClass().getName().equals(provider))
        .findFirst()
        .orElseThrow(
            () ->
                new QuireException(
                    "Cannot read %s: the module of its format (%s) is not among this executor's jars"
                        .formatted(path, provider)))
        .format(Map.of());
  }

  private Table read(Format format) {
    return Table.of(
        Disks.isLocal(path)
            ? Formats.read(Disks.local(path), format)
            : Formats.read(path.toString(), format));
  }
}
