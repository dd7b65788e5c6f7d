package quire.io.excel.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;

/**
 * What the user has said about a sheet.
 *
 * @param sheet its name or its position
 */
public record SheetOptions(
    @Nullable Object sheet,
    @Nullable Area range,
    @Nullable Integer headerRows,
    Map<String, DataType> types) {
  public static final SheetOptions USUAL = new SheetOptions(null, null, null, Map.of());

  private static final int MOST_HEADER_ROWS = 20;

  public SheetOptions withSheet(Object chosen) {
    return new SheetOptions(requireNonNull(chosen, "sheet"), range, headerRows, types);
  }

  public SheetOptions withRange(String cells) {
    return new SheetOptions(sheet, Area.parse(cells), headerRows, types);
  }

  public SheetOptions withHeaderRows(int rows) {
    if (rows < 0 || rows > MOST_HEADER_ROWS) {
      throw new QuireException("A header has 0 to " + MOST_HEADER_ROWS + " rows, not " + rows);
    }
    return new SheetOptions(sheet, range, rows, types);
  }

  public SheetOptions withType(String column, DataType type) {
    Map<String, DataType> more = new HashMap<>(types);
    more.put(column, requireNonNull(type, "type"));
    return new SheetOptions(sheet, range, headerRows, more);
  }
}
