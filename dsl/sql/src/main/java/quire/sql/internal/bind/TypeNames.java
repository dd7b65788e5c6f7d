package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.TypeText;
import quire.core.internal.data.Types;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/** The names of types in SQL. */
public final class TypeNames {
  private static final Pattern SIZE = Pattern.compile(" ?\\( ?(\\d{1,9})(?: ?, ?(\\d{1,9}))? ?\\)");
  private static final Pattern NESTED = Pattern.compile("(?i)]|^\\s*(struct|row|map)\\s*\\(");
  private static final Map<String, DataType> TYPES = new LinkedHashMap<>();

  static {
    add(DataType.BOOL, "BOOLEAN,BOOL,LOGICAL");
    add(DataType.BYTE, "TINYINT,INT1");
    add(DataType.SHORT, "SMALLINT,INT2,INT16,SHORT");
    add(DataType.INT, "INTEGER,INT,INT4,INT32,SIGNED");
    add(DataType.LONG, "BIGINT,INT8,INT64,LONG");
    add(DataType.FLOAT, "FLOAT,REAL,FLOAT4");
    add(DataType.DOUBLE, "DOUBLE,DOUBLE PRECISION,FLOAT8");
    add(DataType.decimal(18, 3), "DECIMAL,NUMERIC,DEC");
    add(DataType.decimal(DataType.MAX_PRECISION, 0), "HUGEINT,INT128");
    add(
        DataType.STRING,
        "VARCHAR,CHAR,CHARACTER,CHARACTER VARYING,NVARCHAR,BPCHAR,TEXT,STRING,JSON");
    add(DataType.BINARY, "BLOB,BYTEA,BINARY,VARBINARY");
    add(DataType.DATE, "DATE");
    add(DataType.TIME, "TIME,TIME WITHOUT TIME ZONE,TIME_NS");
    add(DataType.DATETIME, "TIMESTAMP,DATETIME,TIMESTAMP WITHOUT TIME ZONE,TIMESTAMP_US");
    add(DataType.DATETIME_NS, "TIMESTAMP_NS");
    add(DataType.INSTANT, "TIMESTAMP WITH TIME ZONE,TIMESTAMPTZ");
    add(DataType.INSTANT_NS, "TIMESTAMPTZ_NS");
  }

  private TypeNames() {}

  private static void add(DataType type, String names) {
    for (String name : names.split(",", -1)) {
      TYPES.put(name, type);
    }
  }

  /**
   * Returns the type of a name such as {@code decimal(9, 2)}, or of a parsed type's text.
   *
   * @throws quire.core.QuireException if there is none
   */
  public static DataType parse(String written) {
    return NESTED.matcher(written).find() ? nested(SqlText.of(written), 0) : flat(written);
  }

  /** Reads {@code type[]}, {@code STRUCT(name type, ...)} and {@code MAP(key, value)}. */
  private static DataType nested(SqlText text, int depth) {
    Types.checkDepth(depth);
    List<Word> words = text.words();
    int last = words.size() - 1;
    if (last >= 2 && words.get(last).is("]")) {
      int open = last - (words.get(last - 1).kind() == Word.Kind.NUMBER ? 2 : 1);
      return words.get(open).is("[")
          ? DataType.list(nested(text.slice(0, open), depth + 1))
          : flat(text.toString());
    }
    if (last < 3
        || !words.get(0).isIn(Set.of("struct", "row", "map"))
        || !words.get(1).is("(")
        || !words.get(last).is(")")) {
      return flat(text.toString());
    }
    List<SqlText> parts = new ArrayList<>();
    for (int i = 2, from = 2, open = 0; i <= last; i++) {
      open += words.get(i).is("(") ? 1 : words.get(i).is(")") ? -1 : 0;
      if (i > from && (i == last || (open == 0 && words.get(i).is(",")))) {
        parts.add(text.slice(from, i));
        from = i + 1;
      }
    }
    if (words.get(0).is("map")) {
      return parts.size() == 2
          ? DataType.map(nested(parts.get(0), depth + 1), nested(parts.get(1), depth + 1))
          : flat(text.toString());
    }
    return DataType.struct(
        Schema.of(
            parts.stream()
                .map(
                    part ->
                        Field.of(
                            part.words().get(0).value(),
                            nested(part.slice(1, part.words().size()), depth + 1)))
                .toList()));
  }

  private static DataType flat(String written) {
    Matcher size = SIZE.matcher(written.strip().replaceAll("\\s+", " ").toUpperCase(Locale.ROOT));
    String name = size.replaceFirst("");
    DataType type = TYPES.get(name);
    if (type == null) {
      throw Names.unknown("type", written, TYPES.keySet());
    }
    if (!size.reset().find()) {
      return type;
    }
    int first = Integer.parseInt(size.group(1));
    return switch (TypeKind.of(type)) {
      case DECIMAL ->
          DataType.decimal(first, size.group(2) == null ? 0 : Integer.parseInt(size.group(2)));
      case FLOAT -> first > 24 ? DataType.DOUBLE : type;
      case DATETIME -> first > 6 ? DataType.DATETIME_NS : type;
      default -> type;
    };
  }

  /** Returns the name that DuckDB prints for a type. */
  public static String name(DataType type) {
    if (type.isNested()) {
      return type.isList()
          ? name(type.element()) + "[]"
          : type.fields().stream()
              .map(field -> TypeText.quote(field.name()) + " " + name(field.type()))
              .collect(Collectors.joining(", ", "STRUCT(", ")"));
    }
    return TypeKind.of(type) == TypeKind.DECIMAL
        ? type.toString()
        : TYPES.entrySet().stream()
            .filter(entry -> entry.getValue().equals(type))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseGet(type::toString);
  }
}
