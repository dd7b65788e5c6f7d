package quire.io.internal.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Texts;

/** The names of folders in Hive's layout: {@code key=value}, with {@code %2F} for a slash. */
public final class HiveNames {
  static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** What some releases of DuckDB write for null. */
  static final String NULL_WORD = "NULL";

  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern SPECIAL =
      Pattern.compile("[\\p{Cntrl}\"#%'*/:=?\\\\{}\\[\\]^<>|+]|^\\.|^(?=(?:NULL|" + NULL + ")$).");

  private HiveNames() {}

  /** Returns the keys in the folders from a base down to a file. A value may be null. */
  static Map<String, @Nullable String> keys(Path base, Path file) {
    return keys(names(base, file), file);
  }

  /** Returns the keys among some names, of which the last is that of a file. */
  public static Map<String, @Nullable String> keys(List<String> names, Object file) {
    Map<String, @Nullable String> keys = new LinkedHashMap<>();
    for (String name : names.subList(0, names.size() - 1)) {
      int equals = name.indexOf('=');
      if (equals > 0) {
        String key = unescape(name.substring(0, equals));
        String value = name.substring(equals + 1);
        if (keys.containsKey(key)) {
          throw new QuireException("The path " + file + " has the key '" + key + "' twice");
        }
        keys.put(key, value.equals(NULL) ? null : unescape(value));
      }
    }
    return keys;
  }

  /** Returns the names from a base down to a file, as UTF-8 whatever the process's locale. */
  static List<String> names(Path base, Path file) {
    Path whole = file.toAbsolutePath().normalize();
    List<String> names = new ArrayList<>();
    if (whole.toString().indexOf('\uFFFD') < 0) {
      whole.forEach(name -> names.add(name.toString()));
    } else {
      names.addAll(List.of(whole.toUri().getPath().substring(1).split("/")));
    }
    return names.subList(Math.min(base.getNameCount(), names.size() - 1), names.size());
  }

  /** Returns the name of the folder of a key's value. */
  public static String name(String key, @Nullable Object value) {
    String text =
        value instanceof LocalDateTime ? Texts.of(value).replace('T', ' ') : Texts.of(value);
    return escape(key) + "=" + (value == null ? NULL : escape(text));
  }

  /** Returns the folder of a key's value inside another. */
  static Path folder(Path parent, String key, @Nullable Object value) {
    String name = name(key, value);
    try {
      return parent.resolve(name);
    } catch (InvalidPathException notInThisLocale) {
      String bytes = HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
      return Path.of(URI.create(parent.toUri().toString().replaceFirst("/?$", "/") + bytes));
    }
  }

  // Spark takes each escape for a character, so only ASCII is escaped.
  private static String escape(String text) {
    return SPECIAL.matcher(text).replaceAll(one -> "%%%02X".formatted((int) one.group().charAt(0)));
  }

  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run -> {
              byte[] bytes = HexFormat.of().withPrefix("%").parseHex(run.group());
              String decoded = new String(bytes, UTF_8);
              return Matcher.quoteReplacement(
                  decoded.indexOf('\uFFFD') < 0 ? decoded : new String(bytes, ISO_8859_1));
            });
  }
}
