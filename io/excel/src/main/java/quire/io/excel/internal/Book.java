package quire.io.excel.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;

/** An open workbook. */
public final class Book implements Closeable {
  private final Path file;
  private final Archive archive;
  private final ReadableWorkbook workbook;

  public Book(Path file) throws IOException {
    this.file = file;
    byte[] start;
    try (InputStream in = Files.newInputStream(file)) {
      start = in.readNBytes(8);
    }
    if (start.length == 8 && ReadableWorkbook.isOLE2Header(start)) {
      throw new IOException("it is an .xls workbook, or has a password. Save it as a plain .xlsx");
    }
    if (start.length < 8 || !ReadableWorkbook.isOOXMLZipHeader(start)) {
      throw new IOException(
          "it is not an .xlsx workbook. It may be an old .xls, or text or a web page under that name");
    }
    archive = new Archive(file);
    try {
      archive.check();
      workbook =
          new ReadableWorkbook(file.toFile(), new ReadingOptions(archive.hasStyles(), false));
    } catch (IOException | RuntimeException e) {
      archive.close();
      if (e instanceof QuireException refusal) {
        throw refusal;
      }
      throw e instanceof IOException known ? known : damaged(e);
    }
  }

  /** The library reports most faults of a file as unchecked exceptions of any class. */
  static IOException damaged(Exception cause) {
    return new IOException(
        "it is damaged, or not an .xlsx workbook (" + cause.getMessage() + ")", cause);
  }

  public List<String> names() {
    return workbook.getSheets().map(Sheet::getName).toList();
  }

  /** Returns the rows of the sheet and range that the options name. */
  public SheetRows open(SheetOptions options) throws IOException {
    Sheet sheet = find(options.sheet());
    if (sheet.getId() == null) {
      throw new IOException("it is a Strict Open XML workbook. Save it as a plain .xlsx");
    }
    Area area = Objects.requireNonNullElse(options.range(), Area.ALL);
    return new SheetRows(
        "sheet '" + sheet.getName() + "' of " + file,
        sheet,
        area,
        archive.survey(sheet.getId(), area),
        new CellValues(workbook.isDate1904()));
  }

  private Sheet find(@Nullable Object chosen) throws IOException {
    if (chosen instanceof String name) {
      return workbook
          .getSheets()
          .filter(sheet -> name.equalsIgnoreCase(sheet.getName()))
          .findFirst()
          .orElseThrow(() -> Names.unknown("sheet", name, names()));
    }
    if (chosen instanceof Integer position) {
      return workbook
          .getSheet(position)
          .orElseThrow(
              () ->
                  new IOException(
                      "it has no sheet %s. They count from 0: %s"
                          .formatted(position, Names.list(names()))));
    }
    for (Sheet sheet : workbook.getSheets().toList()) {
      if (sheet.getVisibility() == SheetVisibility.VISIBLE && !archive.isChart(sheet.getId())) {
        return sheet;
      }
    }
    throw new IOException("it shows no sheet of cells");
  }

  @Override
  public void close() throws IOException {
    try (archive) {
      workbook.close();
    }
  }
}
