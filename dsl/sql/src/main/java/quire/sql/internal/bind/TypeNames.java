package quire.sql.internal.bind;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import quire.core.DataType;
import quire.core.internal.data.Names;

/** The names of types in SQL. */
public final class TypeNames {
  private static final Pattern SIZE = Pattern.compile(" ?\\( ?(\\d{1,9})(?: ?, ?(\\d{1,9}))? ?\\)");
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
    add(DataType.STRING, "VARCHAR,CHAR,CHARACTER,CHARACTER VARYING,NVARCHAR,BPCHAR,TEXT,STRING");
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
    return switch (type.kind()) {
      case DECIMAL ->
          DataType.decimal(first, size.group(2) == null ? 0 : Integer.parseInt(size.group(2)));
      case FLOAT -> first > 24 ? DataType.DOUBLE : type;
      case DATETIME -> first > 6 ? DataType.DATETIME_NS : type;
      default -> type;
    };
  }

  /** Returns the name that DuckDB prints for a type. */
  public static String name(DataType type) {
    return type.kind() == DataType.Kind.DECIMAL
        ? type.toString()
        : TYPES.entrySet().stream()
            .filter(entry -> entry.getValue().equals(type))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseGet(type::toString);
  }
}
