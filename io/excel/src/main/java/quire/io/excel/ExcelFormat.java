package quire.io.excel;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.io.excel.internal.Book;
import quire.io.excel.internal.BookWriter;
import quire.io.excel.internal.SheetOptions;
import quire.io.excel.internal.SheetReader;

/** The one implementation of {@link Excel}. */
record ExcelFormat(SheetOptions options) implements Excel {
  @Override
  public Excel range(String cells) {
    return new ExcelFormat(options.withRange(cells));
  }

  @Override
  public Excel header(boolean present) {
    return headerRows(present ? 1 : 0);
  }

  @Override
  public Excel headerRows(int rows) {
    return new ExcelFormat(options.withHeaderRows(rows));
  }

  @Override
  public Excel type(String column, DataType type) {
    return new ExcelFormat(options.withType(column, type));
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    try (Book book = new Book(file)) {
      return new SheetReader(book.open(options), options).read();
    }
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    if (options.range() != null || options.sheet() instanceof Integer) {
      throw new QuireException(
          "A range or a sheet's position is for reading; a write replaces the workbook");
    }
    if (file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.xls[mb]?")) {
      throw new QuireException("Cannot write " + file.getFileName() + ": only .xlsx is written");
    }
    BookWriter.write(
        Map.of(Objects.toString(options.sheet(), "Sheet1"), cursor),
        !Objects.equals(options.headerRows(), 0),
        file);
  }
}
