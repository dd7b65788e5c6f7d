package quire.io.internal.csv;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import quire.core.DataType;
import quire.core.internal.data.TypeText;
import quire.io.Csv;
import quire.io.Format;
import quire.io.Formats;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers CSV and TSV by their extensions, and to the command line. */
public final class CsvProvider implements FormatProvider {
  @Override
  public List<String> extensions() {
    return List.of(".csv", ".tsv");
  }

  private static OptionTable<Csv> all() {
    return new OptionTable<Csv>()
        .add(
            "delimiter",
            "the character between fields, or tab; by default it is found from the header",
            (csv, text) -> csv.delimiter(OptionTable.character(text)))
        .add(
            "quote",
            "the character around fields, or none",
            (csv, text) ->
                text.isEmpty() || text.equals("none")
                    ? csv.noQuotes()
                    : csv.quote(OptionTable.character(text)))
        .add(
            "escape",
            "the character that takes the meaning from the next",
            (csv, text) -> csv.escape(OptionTable.character(text)))
        .add(
            "comment",
            "the character that starts a line to be left out",
            (csv, text) -> csv.comment(OptionTable.character(text)))
        .add("charset", OptionTable.CHARSET, (csv, text) -> csv.charset(Charset.forName(text)))
        .add(
            "names",
            "NAME,...: the names of the columns of a file with no header",
            (csv, text) -> csv.names(OptionTable.list(text)))
        .add("header", OptionTable.HEADER, (csv, text) -> csv.header(OptionTable.flag(text)))
        .add(
            "skip-lines",
            OptionTable.SKIP_LINES,
            (csv, text) -> csv.skipLines(Integer.parseInt(text)))
        .add(
            "header-rows",
            "the rows of the header, whose cells are joined into names",
            (csv, text) -> csv.headerRows(Integer.parseInt(text)))
        .add(
            "skip-footer",
            OptionTable.SKIP_FOOTER,
            (csv, text) -> csv.skipFooter(Integer.parseInt(text)))
        .add(
            "null-words",
            OptionTable.NULL_WORDS,
            (csv, text) -> csv.nullWords(OptionTable.list(text)))
        .add(
            "decimal-mark",
            OptionTable.DECIMAL_MARK,
            (csv, text) -> csv.decimalMark(OptionTable.character(text)))
        .add(
            "date-format",
            OptionTable.DATE_FORMAT,
            (csv, text) -> OptionTable.eachPattern(csv, text, Csv::dateFormat, Csv::dateFormat))
        .add(
            "types",
            "COLUMN:TYPE,...; a type alone is that of all other columns",
            CsvProvider::types)
        .add(
            "columns",
            "NAME,...: the columns to keep",
            (csv, text) -> csv.columns(OptionTable.list(text)))
        .add("limit", "the most rows to read", (csv, text) -> csv.limit(Integer.parseInt(text)))
        .add(
            "keep-blank-rows",
            "true or false: whether a blank row is a row of nulls",
            (csv, text) -> OptionTable.flag(text) ? csv.keepBlankRows() : csv)
        .add(
            "lenient",
            "FILE: leave bad lines out, and write them, with reasons, to this file",
            (csv, text) -> csv.lenient(bad -> Formats.write(bad, text)))
        .add(
            "for-spreadsheets",
            "true or false: whether to keep written text from becoming a formula",
            (csv, text) -> OptionTable.flag(text) ? csv.forSpreadsheets() : csv);
  }

  private static Csv types(Csv start, String text) {
    Csv csv = start;
    for (String item : TypeText.split(text)) {
      int colon = Math.max(TypeText.lastBefore(item, ':'), TypeText.lastBefore(item, '='));
      DataType type = DataType.parse(item.substring(colon + 1));
      csv = colon < 0 ? csv.otherTypes(type) : csv.type(item.substring(0, colon), type);
    }
    return csv;
  }

  @Override
  public Map<String, String> options() {
    return all().help();
  }

  @Override
  public Format format(Map<String, String> options) {
    return options.isEmpty() ? Csv.format() : all().apply(Csv.format(), options);
  }
}
