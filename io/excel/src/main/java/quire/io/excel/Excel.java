package quire.io.excel;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import quire.core.Cursor;
import quire.core.DataType;
import quire.io.Format;
import quire.io.excel.internal.Book;
import quire.io.excel.internal.BookWriter;
import quire.io.excel.internal.SheetOptions;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;

/**
 * A sheet of an Excel workbook, {@code .xlsx}.
 *
 * <pre>{@code
 * read("book.xlsx", Excel.sheet("2024").range("B3:F90"));
 * Excel.write(Path.of("report.xlsx"), sheets);
 * }</pre>
 *
 * <p>A sheet is streamed into scratch at once, and each column gets the type that fits all of its
 * cells. Writing replaces the whole workbook.
 */
// An interface, so that Excel.format().range(...).sheet(...), which would lose the range, does not
// compile.
public sealed interface Excel extends Format permits ExcelFormat {
  /** Returns the format of the first sheet that is not hidden. */
  static Excel format() {
    return new ExcelFormat(SheetOptions.USUAL);
  }

  /** Returns the format of the sheet with a name. */
  static Excel sheet(String name) {
    return new ExcelFormat(SheetOptions.USUAL.withSheet(name));
  }

  /** Returns the format of the sheet at a position, counted from 0. */
  static Excel sheet(int position) {
    return new ExcelFormat(SheetOptions.USUAL.withSheet(position));
  }

  /** Returns the names of a workbook's sheets, in order. */
  static List<String> sheets(Path file) {
    FileErrors.requireExists(file);
    try (Book book = new Book(file)) {
      return book.names();
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }

  /** Replaces a workbook atomically, with a sheet for each table in the order of the map. */
  static void write(Path file, Map<String, ? extends Cursor> sheets) {
    AtomicFile.write(file, temporary -> BookWriter.write(sheets, true, temporary));
  }

  /**
   * Reads just these cells, such as {@code B3:F90}, {@code B3:F}, {@code B:F}, or {@code B3} for
   * all from there on. The first row is then the header, and no row is taken for a title or a
   * total.
   */
  Excel range(String cells);

  /** Sets whether the table has a header, which otherwise its first rows tell. */
  Excel header(boolean present);

  /** Sets the number of rows in the header. A column's name joins its cells with {@code _}. */
  Excel headerRows(int rows);

  /** Sets the type of a column. A cell that it cannot hold is an error. */
  Excel type(String column, DataType type);
}
