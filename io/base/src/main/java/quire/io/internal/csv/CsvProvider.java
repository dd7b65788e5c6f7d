package quire.io.internal.csv;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import quire.core.DataType;
import quire.io.Csv;
import quire.io.Format;
import quire.io.Formats;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionText;

/** Offers CSV and TSV by their extensions, and to the command line. */
public final class CsvProvider implements FormatProvider {
  private record Option(String name, String help, BiFunction<Csv, String, Csv> set) {}

  @Override
  public List<String> extensions() {
    return List.of(".csv", ".tsv");
  }

  private static List<Option> all() {
    return List.of(
        new Option(
            "delimiter",
            "the character between fields, or tab; by default it is found from the header",
            (csv, text) -> csv.delimiter(OptionText.character(text))),
        new Option(
            "quote",
            "the character around fields, or none",
            (csv, text) ->
                text.isEmpty() || text.equals("none")
                    ? csv.noQuotes()
                    : csv.quote(OptionText.character(text))),
        new Option(
            "escape",
            "the character that takes the meaning from the next",
            (csv, text) -> csv.escape(OptionText.character(text))),
        new Option(
            "comment",
            "the character that starts a line to be left out",
            (csv, text) -> csv.comment(OptionText.character(text))),
        new Option(
            "charset",
            "the encoding, such as windows-1252; by default UTF-8",
            (csv, text) -> csv.charset(Charset.forName(text))),
        new Option(
            "names",
            "NAME,...: the names of the columns of a file with no header",
            (csv, text) -> csv.names(OptionText.list(text))),
        new Option(
            "header",
            "true or false: whether the first row names the columns",
            (csv, text) -> csv.header(OptionText.flag(text))),
        new Option(
            "skip-lines",
            "the number of lines to leave out at the start",
            (csv, text) -> csv.skipLines(Integer.parseInt(text))),
        new Option(
            "null-words",
            "WORD,...: the words that stand for null",
            (csv, text) -> csv.nullWords(OptionText.list(text))),
        new Option(
            "decimal-mark",
            "a point or a comma",
            (csv, text) -> csv.decimalMark(OptionText.character(text))),
        new Option(
            "date-format",
            "a pattern such as dd/MM/yyyy, or COLUMN=PATTERN;...",
            CsvProvider::dateFormats),
        new Option(
            "types",
            "COLUMN:TYPE,...; a type alone is that of all other columns",
            CsvProvider::types),
        new Option(
            "columns",
            "NAME,...: the columns to keep",
            (csv, text) -> csv.columns(OptionText.list(text))),
        new Option(
            "limit", "the most rows to read", (csv, text) -> csv.limit(Integer.parseInt(text))),
        new Option(
            "keep-blank-rows",
            "true or false: whether a blank row is a row of nulls",
            (csv, text) -> OptionText.flag(text) ? csv.keepBlankRows() : csv),
        new Option(
            "lenient",
            "FILE: leave bad lines out, and write them, with reasons, to this file",
            (csv, text) -> csv.lenient(bad -> Formats.write(bad, text))),
        new Option(
            "for-spreadsheets",
            "true or false: whether to keep written text from becoming a formula",
            (csv, text) -> OptionText.flag(text) ? csv.forSpreadsheets() : csv));
  }

  private static Csv dateFormats(Csv start, String text) {
    Csv csv = start;
    for (String item : text.split(";", -1)) {
      int equals = item.lastIndexOf('=');
      csv =
          equals < 0
              ? csv.dateFormat(item)
              : csv.dateFormat(item.substring(0, equals), item.substring(equals + 1));
    }
    return csv;
  }

  private static Csv types(Csv start, String text) {
    Csv csv = start;
    for (String item : OptionText.list(text)) {
      int colon = Math.max(item.lastIndexOf(':'), item.lastIndexOf('='));
      DataType type = DataType.parse(item.substring(colon + 1));
      csv = colon < 0 ? csv.otherTypes(type) : csv.type(item.substring(0, colon), type);
    }
    return csv;
  }

  @Override
  public Map<String, String> options() {
    Map<String, String> help = new LinkedHashMap<>();
    all().forEach(option -> help.put(option.name, option.help));
    return help;
  }

  @Override
  public Format format(Map<String, String> options) {
    Csv csv = Csv.format();
    for (Option option : options.isEmpty() ? List.<Option>of() : all()) {
      Csv before = csv;
      csv = OptionText.apply(options, option.name, text -> option.set.apply(before, text), csv);
    }
    return csv;
  }
}
