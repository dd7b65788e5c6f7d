package quire.sql.internal.session;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.Csv;
import quire.io.Folder;
import quire.io.Format;
import quire.io.Formats;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;
import quire.io.internal.Providers;
import quire.io.internal.Streams;
import quire.io.internal.csv.CsvProvider;
import quire.sql.internal.bind.TypeNames;

/**
 * The options of reading or writing files, by DuckDB's names. Each flag of the command line is an
 * option too, with underscores for its dashes.
 *
 * @param format an extension without its point, or null to go by the files' names
 */
record FileOptions(@Nullable String format, Map<String, Object> given) {
  static final FileOptions NONE = new FileOptions(null, Map.of());

  private static final List<String> OF_SEVERAL_FILES =
      List.of("union_by_name", "filename", "hive_partitioning", "hive_types");
  private static final List<String> OF_OTHER_FILES = List.of("lenient", "follow_external_links");

  static FileOptions of(@Nullable String format, Map<String, @Nullable Object> named) {
    Map<String, Object> given = new LinkedHashMap<>();
    named.forEach(
        (name, value) -> {
          if (value == null) {
            throw new QuireException("The option " + name + " cannot be null");
          }
          given.put(name, value);
        });
    return new FileOptions(format, given);
  }

  /** Returns the formats on the class path, as their extensions. */
  static List<String> formats() {
    return Providers.names().stream().filter(name -> !name.contains(".")).toList();
  }

  /** Returns whether a name ends as a file of some format does. Nothing is looked up on disk. */
  static boolean hasExtension(String name) {
    return extension(name).isPresent();
  }

  /** Returns the ending of a name, before that of any compression, that tells its format. */
  static Optional<String> extension(String name) {
    return Providers.all()
        .flatMap(provider -> provider.extensions().stream())
        .filter(Streams.plainName(name).toLowerCase(Locale.ROOT)::endsWith)
        .findFirst();
  }

  void requireNoOtherFiles() {
    for (String name : OF_OTHER_FILES) {
      if (given.containsKey(name)) {
        throw new Refusal(
            "42501", "This connection is confined to its folder, so it has no option " + name);
      }
    }
  }

  /** Reads files, folders and globs, which stand for {@code files}. */
  Frame read(List<Path> paths, List<Path> files) {
    return read(
        format == null ? Providers.forAll(files) : provider(format),
        how -> Formats.read(files.get(0), how),
        how -> Formats.readAll(paths, folder(how)));
  }

  /** Reads a URL, or standard input. */
  Frame read(String location) {
    if (equals(NONE)) {
      return Quire.readNested(location);
    }
    if (location.equals("-") && OF_SEVERAL_FILES.stream().noneMatch(given::containsKey)) {
      return read(
          providerOf(location),
          how -> {
            throw new Refusal(
                "0A000",
                "The columns of standard input cannot be declared by position; give types by name");
          },
          how -> Formats.read(location, how));
    }
    return read(
        providerOf(location),
        how -> Formats.read(location, how),
        how -> Formats.read(location, folder(how)));
  }

  private Folder folder(Format files) {
    if (given.containsKey("hive_partitioning") && !flag("hive_partitioning")) {
      throw new Refusal(
          "0A000", "The keys of folders are always columns; leave them out with EXCLUDE");
    }
    Folder folder = flag("union_by_name") ? Folder.of(files).openAll() : Folder.of(files);
    if (!(given.getOrDefault("hive_types", Map.of()) instanceof Map<?, ?> types)) {
      throw new QuireException("The option hive_types takes {'key': 'TYPE', ...}");
    }
    for (Map.Entry<?, ?> type : types.entrySet()) {
      folder =
          folder.keyType(
              String.valueOf(type.getKey()), TypeNames.parse(String.valueOf(type.getValue())));
    }
    return flag("filename") ? folder.fileColumn("filename") : folder;
  }

  private Frame read(
      FormatProvider provider, Function<Format, Cursor> first, Function<Format, Cursor> reader) {
    Map<String, Object> rest = new LinkedHashMap<>(given);
    rest.keySet().removeAll(OF_SEVERAL_FILES);
    if (provider instanceof CsvProvider) {
      CsvSettings csv = new CsvSettings(rest, true);
      return csv.read(
          (Csv) withFlags(provider, rest, CsvSettings.names(), Map.of()), first, reader);
    }
    // JSON's layout is found from its text, so DuckDB's hints have nothing to add.
    rest.remove("auto_detect", true);
    Stream.of("auto", "array", "newline_delimited")
        .forEach(layout -> rest.remove("format", layout));
    return Frame.of(reader.apply(withFlags(provider, rest, OF_SEVERAL_FILES, Map.of()).nested()));
  }

  Format forWriting(String location) {
    FormatProvider provider = providerOf(location);
    Map<String, Object> rest = new LinkedHashMap<>(given);
    rest.keySet().removeAll(List.of("partition_by", "overwrite"));
    if (rest.containsKey("append")) {
      throw new Refusal("0A000", "COPY replaces its file; the option append is not supported");
    }
    if (provider instanceof CsvProvider) {
      CsvSettings csv = new CsvSettings(rest, false);
      return csv.apply((Csv) withFlags(provider, rest, CsvSettings.names(), Map.of()));
    }
    String ending = provider.extensions().get(0).substring(1);
    Object codec =
        List.of("parquet", "orc", "arrow").contains(ending) ? rest.remove("compression") : null;
    return withFlags(
        provider,
        rest,
        List.of("format", "compression", "partition_by", "overwrite"),
        codec == null ? Map.of() : Map.of(ending + ".compression", codec.toString()));
  }

  /** Returns whether a file is read or written as CSV, as one with an unknown ending is. */
  boolean isCsv(String location) {
    return providerOf(location) instanceof CsvProvider;
  }

  private FormatProvider providerOf(String location) {
    return provider(
        format != null
            ? format
            : extension(location)
                .map(ending -> ending.split("\\.", -1)[1])
                .orElseGet(() -> fallback(location)));
  }

  // The ending of a format whose module is missing must not be taken for CSV.
  private static String fallback(String location) {
    String ending =
        Streams.plainName(location).replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
    return location.contains(".") && !ending.matches("(?s)txt|dat|tbl|psv|.*/.*") ? ending : "csv";
  }

  private static FormatProvider provider(String format) {
    FormatProvider known = Providers.named(format).orElse(null);
    if (known != null) {
      return known;
    }
    Providers.requireModule("." + format, "The format " + format);
    throw Names.unknown("format", format, formats());
  }

  private Format withFlags(
      FormatProvider provider,
      Map<String, Object> options,
      List<String> others,
      Map<String, String> keys) {
    Map<String, String> flags = new LinkedHashMap<>(keys);
    List<String> known =
        provider.options().keySet().stream().map(flag -> flag.replace('-', '_')).toList();
    options.forEach(
        (name, value) -> {
          if (!known.contains(name)) {
            throw Names.unknown(
                "option", name, Stream.concat(others.stream(), known.stream()).distinct().toList());
          }
          flags.put(name.replace('_', '-'), String.join(",", texts(value)));
        });
    if ("tsv".equals(format)) {
      flags.putIfAbsent("delimiter", "tab");
    }
    return provider.format(flags);
  }

  List<String> partitionKeys() {
    return texts(given.getOrDefault("partition_by", List.of()));
  }

  boolean flag(String name) {
    return given.containsKey(name) && flag(name, given.get(name));
  }

  static boolean flag(String name, Object value) {
    String text = Texts.of(value).replaceFirst("^1$", "true").replaceFirst("^0$", "false");
    return OptionTable.parse(name, text, OptionTable.TRUTH, OptionTable::flag);
  }

  /** Returns the texts of a list, or of one value. */
  static List<String> texts(Object value) {
    return value instanceof List<?> list
        ? list.stream().map(Texts::of).toList()
        : List.of(Texts.of(value));
  }
}
