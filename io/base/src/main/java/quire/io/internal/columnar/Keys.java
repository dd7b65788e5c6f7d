package quire.io.internal.columnar;

import java.util.List;
import java.util.Locale;
import quire.core.QuireException;
import quire.io.Compression;

/** Reads the values of the keys that the command line sets with {@code -D}. */
public final class Keys {
  /** The key of a schema in the format's own notation. */
  public static final String SCHEMA = "schema";

  /** The key that turns the binary notation on. */
  public static final String CSV_FORMAT = "csvformat";

  /** The key that has timestamps of no stated unit read as nanoseconds. */
  public static final String NANOSECONDS = "nanoseconds";

  public static final String NANOSECONDS_HELP =
      "true to read Parquet INT96 and ORC timestamps as nanoseconds";

  private Keys() {}

  /** Returns the codec of a name, in any of its spellings. */
  public static Compression compression(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "NONE", "UNCOMPRESSED" -> Compression.NONE;
      case "SNAPPY" -> Compression.SNAPPY;
      case "GZIP", "ZIP", "ZLIB" -> Compression.GZIP;
      case "ZSTD" -> Compression.ZSTD;
      case "LZ4", "LZ4_RAW" -> Compression.LZ4;
      default ->
          throw new QuireException(
              "Cannot write the codec " + name + "; use one of " + List.of(Compression.values()));
    };
  }

  public static int number(String key, String value) {
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw new QuireException(
          key + " must be a whole number up to " + Integer.MAX_VALUE + ", not '" + value + "'", e);
    }
  }

  public static boolean flag(String key, String value) {
    return choose(key, value, "true", "false");
  }

  /** Returns whether the value of {@link #CSV_FORMAT} asks for the binary notation. */
  public static boolean binary(String value) {
    return choose(CSV_FORMAT, value, "binary", "default");
  }

  private static boolean choose(String key, String value, String yes, String no) {
    if (!value.equalsIgnoreCase(yes) && !value.equalsIgnoreCase(no)) {
      throw new QuireException(key + " must be " + yes + " or " + no + ", not '" + value + "'");
    }
    return value.equalsIgnoreCase(yes);
  }
}
