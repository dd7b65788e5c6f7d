package quire.io.internal.folder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.text.Reading;
import quire.core.internal.vector.Constant;

/**
 * A column that the paths of the files give.
 *
 * @param values one for each file
 */
public record KeyColumn(Field field, List<Constant> values) {
  private static final Pattern CALENDAR =
      Pattern.compile("(?i)(.*_)?(quarter|month|week|day|hour|minute|second|mm|dd|hh|m|d|h|hr)");
  private static final Pattern FRACTION = Pattern.compile("(?=.{1,16}$)-?(0|[1-9]\\d*)(\\.\\d+)?");

  /** Returns the column in the first type that holds each text as a value of its own. */
  public static KeyColumn inferred(String name, List<@Nullable String> texts) {
    boolean mayBePadded = CALENDAR.matcher(name).matches();
    return Stream.of(
            DataType.LONG,
            DataType.DOUBLE,
            DataType.BOOL,
            DataType.DATE,
            DataType.TIME,
            DataType.DATETIME,
            DataType.DATETIME_NS,
            DataType.INSTANT,
            DataType.INSTANT_NS)
        .flatMap(type -> of(Field.of(name, type), texts).stream())
        .filter(column -> column.isFaithful(texts, mayBePadded))
        .findFirst()
        .orElseGet(() -> of(Field.of(name, DataType.STRING), texts).orElseThrow());
  }

  /** Returns the column in a given type, if each text is a value of it. */
  public static Optional<KeyColumn> of(Field field, List<@Nullable String> texts) {
    boolean isText = field.type().equals(DataType.STRING);
    Reading reading = Reading.of(field.type());
    Map<@Nullable String, Constant> known = new HashMap<>();
    List<Constant> values = new ArrayList<>();
    for (String text : texts) {
      if (!known.containsKey(text)) {
        boolean missing =
            text == null || (!isText && (text.isEmpty() || text.equals(HiveNames.NULL_WORD)));
        Object value = text == null || missing ? null : isText ? text : reading.value(text);
        if (value == null && !missing) {
          return Optional.empty();
        }
        known.put(text, new Constant(field.type(), value));
      }
      values.add(known.get(text));
    }
    return Optional.of(new KeyColumn(field, values));
  }

  /** The code 02134 is no number, nor are the versions 1.1 and 1.10; but month=01 is. */
  private boolean isFaithful(List<@Nullable String> texts, boolean mayBePadded) {
    Set<String> spellings = new HashSet<>();
    Set<Object> distinct = new HashSet<>();
    for (int i = 0; i < texts.size(); i++) {
      Object value = values.get(i).value();
      String text = texts.get(i);
      if (value != null && text != null && spellings.add(text)) {
        boolean faithful =
            switch (TypeKind.of(field.type())) {
              case LONG -> text.equals(value.toString()) || (mayBePadded && text.matches("\\d\\d"));
              case DOUBLE ->
                  distinct.add(value)
                      && (text.equals(Texts.of(value)) || FRACTION.matcher(text).matches());
              case BOOL -> text.length() > 1;
              default -> text.contains("-") || text.contains(":");
            };
        if (!faithful) {
          return false;
        }
      }
    }
    return !spellings.isEmpty();
  }
}
