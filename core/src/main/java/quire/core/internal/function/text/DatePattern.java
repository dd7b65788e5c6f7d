package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Once;

/** A {@link DateTimeFormatter} pattern, read strictly, with English names in any letter case. */
public final class DatePattern {
  /** Reads dates such as {@code 31 Jan 2024} and {@code January 31, 2024}. */
  static final Reading MONTH_NAMES =
      new Reading(DataType.DATE) {
        private final Once<Reading> names =
            new Once<>(
                () ->
                    new DatePattern(
                            "[d MMMM yyyy][d MMM yyyy][d-MMM-yyyy][MMMM d, yyyy][MMM d, yyyy]")
                        .reading(DataType.DATE));

        @Override
        public boolean parse(byte[] data, int from, int to, Batch out, int i) {
          return to - from >= 10
              && to - from <= 18
              && (data[to - 5] == ' ' || data[to - 5] == '-')
              && isDigit(data[to - 4])
              && names.get().parse(data, from, to, out, i);
        }
      };

  /** The first of the hundred years that two digits stand for, as in POSIX. */
  static final int FIRST_SHORT_YEAR = 1969;

  private static final Pattern QUOTED_OR_YEAR = Pattern.compile("'[^']*'|p*y+|p*u+");

  private final String letters;
  private final DateTimeFormatter formatter;

  private DatePattern(String pattern) {
    letters = pattern.replaceAll("'[^']*'", "");
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher part = QUOTED_OR_YEAR.matcher(pattern); part.find(); ) {
      if (part.group().equals("yy") || part.group().equals("uu")) {
        ChronoField year = part.group().equals("yy") ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
        builder
            .appendPattern(pattern.substring(done, part.start()))
            .appendValueReduced(year, 2, 2, FIRST_SHORT_YEAR);
        done = part.end();
      }
    }
    builder.appendPattern(pattern.substring(done));
    if (letters.contains("y")) {
      builder.parseDefaulting(ChronoField.ERA, 1);
    }
    if (letters.contains("M") && !letters.contains("d") && !letters.contains("D")) {
      builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    formatter = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  /** Returns a pattern, or throws if it does not describe a whole date or time. */
  public static DatePattern of(String pattern) {
    String problem = "it gives no whole date or time";
    try {
      DatePattern made = new DatePattern(pattern);
      if (!made.types().isEmpty()) {
        return made;
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new QuireException(
        "Cannot use the date format '%s': %s. The letters are those of yyyy-MM-dd HH:mm:ss"
            .formatted(pattern, problem));
  }

  /** Returns the types that the pattern describes, narrowest first. */
  public List<DataType> types() {
    TemporalAccessor sample =
        formatter.parse(
            formatter.format(ZonedDateTime.of(2003, 11, 25, 16, 7, 8, 0, ZoneId.of("UTC"))));
    boolean date = sample.query(TemporalQueries.localDate()) != null;
    boolean time = sample.query(TemporalQueries.localTime()) != null;
    if ((!date && letters.matches(".*[yYuMdD].*")) || (!time && letters.matches(".*[Hhms].*"))) {
      return List.of();
    }
    if (date && time) {
      return sample.isSupported(ChronoField.INSTANT_SECONDS)
          ? List.of(DataType.INSTANT, DataType.INSTANT_NS)
          : List.of(DataType.DATETIME, DataType.DATETIME_NS);
    }
    return date ? List.of(DataType.DATE) : time ? List.of(DataType.TIME) : List.of();
  }

  TimeText.Order order() {
    int day = letters.indexOf('d');
    int month = letters.indexOf('M');
    int year = Math.max(letters.indexOf('y'), letters.indexOf('u'));
    if (day < 0 || month < 0 || year < month || letters.contains("MMM")) {
      return TimeText.Order.YEAR_FIRST;
    }
    return day < month ? TimeText.Order.DAY_FIRST : TimeText.Order.MONTH_FIRST;
  }

  /** Returns the text of a value of one of the {@link #types}. An instant is written in UTC. */
  public String format(Object value) {
    return formatter.format(
        value instanceof Instant moment ? moment.atZone(ZoneOffset.UTC) : (TemporalAccessor) value);
  }

  /** Returns the reading of this pattern as a temporal type. It declines to drop a part. */
  public Reading reading(DataType type) {
    return new Reading(type) {
      @Override
      public boolean parse(byte[] data, int from, int to, Batch out, int i) {
        try {
          String text = new String(data, from, to - from, StandardCharsets.UTF_8);
          Object value = resolve(type, formatter.parse(text), text);
          return value != null && Values.trySet(type, out, i, value);
        } catch (DateTimeException e) {
          return false;
        }
      }
    };
  }

  private @Nullable Object resolve(DataType type, TemporalAccessor parsed, String text) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    boolean zoned = parsed.query(TemporalQueries.zone()) != null;
    return switch (TypeKind.of(type)) {
      case INSTANT -> instant(parsed, text);
      case TIME -> date == null && !zoned ? time : null;
      case DATE -> time == null || time.equals(LocalTime.MIDNIGHT) ? date : null;
      default ->
          date == null || zoned ? null : date.atTime(time == null ? LocalTime.MIDNIGHT : time);
    };
  }

  /** Returns null for a time that the zone's clock skips, or shows twice under the name given. */
  private @Nullable Instant instant(TemporalAccessor parsed, String text) {
    ZoneId zone = parsed.query(TemporalQueries.zoneId());
    if (zone == null || parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
      return Instant.from(parsed);
    }
    LocalDateTime wall = LocalDateTime.from(parsed);
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(wall);
    List<ZonedDateTime> meant =
        offsets.stream()
            .map(offset -> ZonedDateTime.ofStrict(wall, offset, zone))
            .filter(moment -> offsets.size() == 1 || isNamed(moment, text))
            .toList();
    return meant.size() == 1 ? meant.get(0).toInstant() : null;
  }

  private boolean isNamed(ZonedDateTime moment, String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    return letters.contains("z")
        && Stream.of("z", "zzzz")
            .map(form -> DateTimeFormatter.ofPattern(form, Locale.US).format(moment))
            .anyMatch(name -> upper.contains(name.toUpperCase(Locale.ROOT)));
  }
}
