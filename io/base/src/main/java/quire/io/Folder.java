package quire.io;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.io.internal.folder.FolderOptions;

/**
 * The options for reading a folder or a glob, around the format of its files.
 *
 * <pre>{@code
 * read("lake/sales", Folder.format().fileColumn("file").keyType("store", DataType.STRING));
 * read("exports/*.txt", Folder.of(Csv.format().delimiter('|')).fileColumn("file"));
 * }</pre>
 */
public final class Folder implements Format {
  private static final Folder DEFAULT = new Folder(null, FolderOptions.USUAL, false);

  final @Nullable Format files;
  final FolderOptions options;

  /** Whether the format that the files' extension gives is to read lists and structs. */
  final boolean nested;

  private Folder(@Nullable Format files, FolderOptions options, boolean nested) {
    this.nested = nested;
    this.files = files;
    this.options = options;
  }

  /** Returns a folder whose files' extension gives their format. */
  public static Folder format() {
    return DEFAULT;
  }

  /** Returns a folder of files in a format. */
  public static Folder of(Format files) {
    return files instanceof Folder folder
        ? folder
        : new Folder(requireNonNull(files, "format"), FolderOptions.USUAL, false);
  }

  /** Adds a last column with the path of each row's file, from the folder down. */
  public Folder fileColumn(String name) {
    return new Folder(
        files,
        new FolderOptions(requireNonNull(name, "name"), options.keyTypes(), options.openAll()),
        nested);
  }

  /** Sets the type of a key, which is otherwise inferred from the names of the folders. */
  public Folder keyType(String key, DataType type) {
    Map<String, DataType> types = new HashMap<>(options.keyTypes());
    types.put(key, requireNonNull(type, "type"));
    return new Folder(
        files, new FolderOptions(options.fileColumn(), types, options.openAll()), nested);
  }

  /**
   * Takes the columns and their types from every file, where a large folder's come from a sample.
   */
  public Folder openAll() {
    return new Folder(
        files, new FolderOptions(options.fileColumn(), options.keyTypes(), true), nested);
  }

  @Override
  public Folder nested() {
    return new Folder(files == null ? null : files.nested(), options, true);
  }

  @Override
  public Cursor readFile(Path file) {
    return Formats.read(file, this);
  }

  @Override
  public void writeFile(Cursor cursor, Path file) {
    throw new QuireException(
        "Folder is for reading; give writePartitioned the format of the files");
  }
}
