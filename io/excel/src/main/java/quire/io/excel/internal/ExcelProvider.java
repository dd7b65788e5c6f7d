package quire.io.excel.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.Column;
import quire.core.Cursor;
import quire.io.Format;
import quire.io.excel.Excel;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers workbooks by their extension. The older kinds are offered so as to be refused by name. */
public final class ExcelProvider implements FormatProvider {
  @Override
  public List<String> extensions() {
    return List.of(".xlsx", ".xlsm", ".xls", ".xlsb");
  }

  private static OptionTable<Excel> all() {
    return new OptionTable<Excel>()
        .add("sheet", "the name of a workbook's sheet", (format, name) -> Excel.sheet(name))
        .add(
            "sheet-at",
            "the position of a workbook's sheet, from 0",
            (format, text) -> Excel.sheet(Integer.parseInt(text)))
        .add("range", "the cells of a sheet to read, such as B3:F90", Excel::range)
        .add("header", OptionTable.HEADER, (format, text) -> format.header(OptionTable.flag(text)))
        .add(
            "header-rows",
            "the number of rows in the header",
            (format, text) -> format.headerRows(Integer.parseInt(text)));
  }

  @Override
  public Map<String, String> options() {
    return all().help();
  }

  @Override
  public Format format(Map<String, String> options) {
    // Choosing a sheet starts a format afresh, so it comes first.
    Map<String, String> rest = new LinkedHashMap<>(options);
    rest.keySet().removeIf(name -> name.startsWith("sheet"));
    Map<String, String> sheet = new HashMap<>(options);
    sheet.keySet().removeAll(rest.keySet());
    return all().apply(all().apply(Excel.format(), sheet), rest);
  }

  @Override
  public Optional<Cursor> list(Path file) {
    List<String> names = Excel.sheets(file);
    return Optional.of(
        Cursor.of(
            Column.ofInts("position", IntStream.range(0, names.size()).toArray()),
            Column.ofStrings("sheet", names.toArray(String[]::new))));
  }
}
