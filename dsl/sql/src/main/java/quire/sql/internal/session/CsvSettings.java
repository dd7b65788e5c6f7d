package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.dsl.Frame;
import quire.io.Csv;
import quire.io.Format;
import quire.io.internal.OptionTable;
import quire.sql.internal.bind.Strftime;
import quire.sql.internal.bind.TypeNames;

/** DuckDB's options of CSV. */
final class CsvSettings {
  private static final int PROBED_ROWS = 100;
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "sep",
          "delim",
          "delimiter",
          "delim",
          "null",
          "nullstr",
          "column_names",
          "names",
          "dtypes",
          "types",
          "column_types",
          "types");
  private static final List<String> OF_BOTH =
      List.of(
          "delim",
          "quote",
          "escape",
          "header",
          "nullstr",
          "dateformat",
          "timestampformat",
          "decimal_separator",
          "encoding");
  private static final List<String> OF_READING =
      List.of(
          "comment",
          "skip",
          "names",
          "types",
          "columns",
          "all_varchar",
          "auto_detect",
          "sample_size",
          "ignore_errors");

  private final Map<String, Object> settings = new HashMap<>();

  /** Takes the options that it knows out of a map. */
  CsvSettings(Map<String, Object> options, boolean reading) {
    for (String given : List.copyOf(options.keySet())) {
      String name = SYNONYMS.getOrDefault(given, given);
      if ((OF_BOTH.contains(name) || (reading && OF_READING.contains(name)))
          && settings.put(name, requireNonNull(options.remove(given))) != null) {
        throw new QuireException("The option " + name + " is given twice");
      }
    }
    List<String> others = reading ? List.of() : List.of("for_spreadsheets");
    if (!reading && !others.containsAll(options.keySet())) {
      String unknown =
          options.keySet().stream()
              .filter(name -> !others.contains(name))
              .findFirst()
              .orElseThrow();
      throw Names.unknown(
          "option", unknown, Stream.concat(OF_BOTH.stream(), others.stream()).toList());
    }
  }

  static List<String> names() {
    return Stream.concat(OF_BOTH.stream(), OF_READING.stream()).toList();
  }

  /** Returns a format with the settings that do not name columns. */
  Csv apply(Csv start) {
    Csv csv =
        isFalse("auto_detect") && settings.containsKey("columns") ? start.header(false) : start;
    if (settings.containsKey("dateformat") && settings.containsKey("timestampformat")) {
      throw new Refusal(
          "0A000",
          "Give dateformat or timestampformat, or a pattern for each column with date_format");
    }
    for (Map.Entry<String, Object> setting : settings.entrySet()) {
      Csv before = csv;
      csv =
          OptionTable.parse(
              setting.getKey(),
              Texts.of(setting.getValue()),
              "see the options of read_csv",
              text -> set(before, setting.getKey(), text, setting.getValue()));
    }
    return csv;
  }

  private Csv set(Csv csv, String name, String text, Object value) {
    return switch (name) {
      case "delim" -> csv.delimiter(OptionTable.character(text));
      case "quote" -> text.isEmpty() ? csv.noQuotes() : csv.quote(OptionTable.character(text));
      // A quote that is doubled is always understood.
      case "escape" ->
          text.isEmpty() || text.equals(settings.getOrDefault("quote", "\""))
              ? csv
              : csv.escape(OptionTable.character(text));
      case "comment" -> text.isEmpty() ? csv : csv.comment(OptionTable.character(text));
      case "header" -> csv.header(FileOptions.flag(name, value));
      case "skip" -> csv.skipLines(Integer.parseInt(text));
      case "nullstr" -> csv.nullWords(FileOptions.texts(value).toArray(String[]::new));
      case "dateformat", "timestampformat" -> csv.dateFormat(Strftime.pattern(text));
      case "decimal_separator" -> csv.decimalMark(OptionTable.character(text));
      case "encoding" -> csv.charset(Charset.forName(text.replaceFirst("(?i)^latin-", "latin")));
      case "all_varchar" -> FileOptions.flag(name, value) ? csv.otherTypes(DataType.STRING) : csv;
      case "ignore_errors" -> FileOptions.flag(name, value) ? csv.lenient(bad -> {}) : csv;
      // Types come from all rows, so no sample is too small. The rest name columns.
      default -> csv;
    };
  }

  /**
   * Reads the rows. Where columns are declared by position, the first file tells what it calls
   * them.
   */
  Frame read(Csv start, Function<Format, Cursor> first, Function<Format, Cursor> reader) {
    Csv csv = apply(start);
    Object types = settings.getOrDefault("types", List.of());
    List<String> names = FileOptions.texts(settings.getOrDefault("names", List.of()));
    Object columns = settings.get("columns");
    if (columns != null) {
      if (!(columns instanceof Map<?, ?> map)
          || settings.containsKey("types")
          || !names.isEmpty()) {
        throw new QuireException(
            "The option columns takes {'name': 'TYPE', ...}, and stands for both names and types");
      }
      names = map.keySet().stream().map(String::valueOf).toList();
      types = map;
    }
    Map<String, DataType> byName = new LinkedHashMap<>();
    boolean byPosition = !names.isEmpty() || (types instanceof List<?> list && !list.isEmpty());
    List<String> own =
        byPosition ? first.apply(csv.limit(PROBED_ROWS)).schema().names() : List.of();
    int declared =
        types instanceof Map<?, ?>
            ? names.size()
            : Math.max(names.size(), FileOptions.texts(types).size());
    if (declared > own.size() || (columns != null && declared != own.size())) {
      throw new QuireException(
          "The file has %s columns, but %s are declared".formatted(own.size(), declared));
    }
    if (types instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> type : map.entrySet()) {
        String name = String.valueOf(type.getKey());
        byName.put(
            names.contains(name) ? own.get(names.indexOf(name)) : name,
            TypeNames.parse(String.valueOf(type.getValue())));
      }
    } else {
      FileOptions.texts(types)
          .forEach(type -> byName.put(own.get(byName.size()), TypeNames.parse(type)));
    }
    for (Map.Entry<String, DataType> type : byName.entrySet()) {
      csv = csv.type(type.getKey(), type.getValue());
    }
    return Renaming.first(Frame.of(reader.apply(csv)), names);
  }

  private boolean isFalse(String name) {
    return settings.containsKey(name) && !FileOptions.flag(name, settings.get(name));
  }
}
