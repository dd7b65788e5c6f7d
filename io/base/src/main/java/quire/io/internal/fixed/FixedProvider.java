package quire.io.internal.fixed;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import quire.core.DataType;
import quire.io.FixedWidth;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers fixed-width text by its extension, and to the command line. */
public final class FixedProvider implements FormatProvider {
  private static final Pattern FIELD = Pattern.compile("(.+?):(\\d+)(?:-(\\d+))?(?::(.+))?");

  @Override
  public List<String> extensions() {
    return List.of(".fwf");
  }

  private static OptionTable<FixedWidth> all() {
    return new OptionTable<FixedWidth>()
        .add(
            "fields",
            "NAME:WIDTH[:TYPE],... or NAME:FROM-TO[:TYPE],...: the layout of fixed-width text",
            FixedProvider::fields)
        .add(
            "in-bytes",
            "true or false: whether the fields count bytes, and not characters",
            (format, text) -> format.inBytes(OptionTable.flag(text)))
        .add(
            "charset", OptionTable.CHARSET, (format, text) -> format.charset(Charset.forName(text)))
        .add("header", OptionTable.HEADER, (format, text) -> format.header(OptionTable.flag(text)))
        .add(
            "skip-lines",
            OptionTable.SKIP_LINES,
            (format, text) -> format.skipLines(Integer.parseInt(text)))
        .add(
            "skip-footer",
            OptionTable.SKIP_FOOTER,
            (format, text) -> format.skipFooter(Integer.parseInt(text)))
        .add(
            "null-words",
            OptionTable.NULL_WORDS,
            (format, text) -> format.nullWords(OptionTable.list(text)))
        .add(
            "decimal-mark",
            OptionTable.DECIMAL_MARK,
            (format, text) -> format.decimalMark(OptionTable.character(text)))
        .add(
            "date-format",
            OptionTable.DATE_FORMAT,
            (format, text) ->
                OptionTable.eachPattern(
                    format, text, FixedWidth::dateFormat, FixedWidth::dateFormat));
  }

  private static FixedWidth fields(FixedWidth start, String text) {
    FixedWidth format = start;
    int end = 0;
    for (String item : OptionTable.list(text)) {
      Matcher field = FIELD.matcher(item);
      if (!field.matches()) {
        throw new IllegalArgumentException();
      }
      int first = Integer.parseInt(field.group(2));
      int from = field.group(3) == null ? end : first;
      end = field.group(3) == null ? end + first : Integer.parseInt(field.group(3));
      format =
          field.group(4) == null
              ? format.field(field.group(1), from, end)
              : format.field(field.group(1), from, end, DataType.parse(field.group(4)));
    }
    return format;
  }

  @Override
  public Map<String, String> options() {
    return all().help();
  }

  @Override
  public Format format(Map<String, String> options) {
    return all().apply(FixedWidth.format(), options);
  }
}
