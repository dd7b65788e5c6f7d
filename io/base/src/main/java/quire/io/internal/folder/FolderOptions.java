package quire.io.internal.folder;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;

/**
 * How files become one table.
 *
 * @param fileColumn the name of a column for each row's file, if one is wanted
 * @param openAll whether every file counts towards the columns, however many there are
 */
public record FolderOptions(
    @Nullable String fileColumn, Map<String, DataType> keyTypes, boolean openAll) {
  public static final FolderOptions USUAL = new FolderOptions(null, Map.of(), false);
}
