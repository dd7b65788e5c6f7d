package quire.io.json.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/**
 * jq's functions of time, in UTC. A time is its seconds from 1970, or an array of the year, month
 * from 0, day, hour, minute, second, day of the week from Sunday as 0, and day of the year from 0.
 */
final class JqTimes {
  private static final String LETTERS = "YymdeHIMSjaAbhBpzZFTDR";
  private static final List<String> PATTERNS =
      List.of(
          "uuuu uu MM dd ppd HH hh mm ss DDD EEE EEEE MMM MMM MMMM a xx 'UTC' uuuu-MM-dd HH:mm:ss MM/dd/uu HH:mm"
              .split(" ", -1));

  /** A function of its input and of one string. */
  @FunctionalInterface
  private interface Patterned {
    JsonNode apply(JsonNode in, String pattern) throws JsonQueryException;
  }

  private JqTimes() {}

  static void addTo(Scope scope) {
    add(
        scope,
        "gmtime/0",
        (in, none) -> broken(moment(in), in.asDouble() - Math.floor(in.asDouble())));
    add(
        scope,
        "mktime/0",
        (in, none) -> LongNode.valueOf(moment(in).toEpochSecond(ZoneOffset.UTC)));
    add(
        scope,
        "strftime/1",
        (in, pattern) ->
            new TextNode(formatter(pattern, false).format(moment(in).atOffset(ZoneOffset.UTC))));
    add(scope, "strptime/1", JqTimes::parse);
  }

  private static void add(Scope scope, String name, Patterned function) {
    scope.addFunction(
        name,
        (inner, args, in, path, output, version) -> {
          if (args.isEmpty()) {
            output.emit(checked(function, in, ""), null);
          } else {
            args.get(0)
                .apply(
                    inner,
                    in,
                    pattern -> output.emit(checked(function, in, pattern.asText()), null));
          }
        });
  }

  private static JsonNode checked(Patterned function, JsonNode in, String pattern)
      throws JsonQueryException {
    try {
      return function.apply(in, pattern);
    } catch (DateTimeException | ArithmeticException e) {
      throw new JsonQueryException(String.valueOf(e.getMessage()), e);
    }
  }

  private static LocalDateTime moment(JsonNode time) throws JsonQueryException {
    if (time.isNumber()) {
      return LocalDateTime.ofEpochSecond((long) Math.floor(time.asDouble()), 0, ZoneOffset.UTC);
    }
    if (!IntStream.range(0, 6).allMatch(i -> time.path(i).isNumber())) {
      throw new JsonQueryException("%s is neither seconds nor a time in parts", time);
    }
    return LocalDateTime.of(time.get(0).asInt(), 1, 1, 0, 0)
        .plusMonths(time.get(1).asLong())
        .plusDays(time.get(2).asLong() - 1)
        .plusHours(time.get(3).asLong())
        .plusMinutes(time.get(4).asLong())
        .plusSeconds(time.get(5).asLong());
  }

  private static JsonNode broken(LocalDateTime time, double fraction) {
    ArrayNode parts = JsonNodeFactory.instance.arrayNode();
    parts.add(time.getYear()).add(time.getMonthValue() - 1).add(time.getDayOfMonth());
    parts.add(time.getHour()).add(time.getMinute());
    return (fraction == 0 ? parts.add(time.getSecond()) : parts.add(time.getSecond() + fraction))
        .add(time.getDayOfWeek().getValue() % 7)
        .add(time.getDayOfYear() - 1);
  }

  /** A time with an offset becomes the same moment in UTC. */
  private static JsonNode parse(JsonNode text, String pattern) throws JsonQueryException {
    TemporalAccessor found = formatter(pattern, true).parse(text.asText());
    LocalTime time =
        found.isSupported(ChronoField.MINUTE_OF_HOUR) || found.isSupported(ChronoField.HOUR_OF_DAY)
            ? LocalTime.from(found)
            : LocalTime.MIDNIGHT;
    ZoneOffset offset =
        Objects.requireNonNullElse(found.query(TemporalQueries.offset()), ZoneOffset.UTC);
    return broken(LocalDate.from(found).atTime(time).minusSeconds(offset.getTotalSeconds()), 0);
  }

  private static DateTimeFormatter formatter(String pattern, boolean parsing)
      throws JsonQueryException {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      if (next != '%' || ++i == pattern.length() || pattern.charAt(i) == '%') {
        builder.appendLiteral(next);
      } else if (pattern.charAt(i) == 's') {
        builder.appendValue(ChronoField.INSTANT_SECONDS);
      } else if (pattern.charAt(i) == 'u') {
        builder.appendValue(ChronoField.DAY_OF_WEEK);
      } else if (pattern.charAt(i) == 'z' && parsing) {
        builder.appendPattern("[XXX][XX]");
      } else if (LETTERS.indexOf(pattern.charAt(i)) >= 0) {
        builder.appendPattern(PATTERNS.get(LETTERS.indexOf(pattern.charAt(i))));
      } else {
        throw new JsonQueryException(
            "the field %" + pattern.charAt(i) + " of a time is not supported");
      }
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }
}
