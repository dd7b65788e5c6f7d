package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Batch;

/** The readings that a column may have, in order: the first that fits all its values is taken. */
public final class Readings {
  private static final List<DataType> MOMENTS =
      List.of(
          DataType.DATE,
          DataType.DATETIME,
          DataType.DATETIME_NS,
          DataType.INSTANT,
          DataType.INSTANT_NS);

  private Readings() {}

  /**
   * Returns the readings of a column whose type is not given: the plain ones, the {@linkplain
   * Reading#isLoose loose} ones, and last of all text.
   */
  public static List<Reading> inferred(Spelling spelling) {
    DatePattern dates = spelling.dates();
    List<Reading> patterns =
        dates == null ? List.of() : dates.types().stream().map(dates::reading).toList();
    List<Reading> others =
        List.of(new Booleans(false), new TimeText(DataType.TIME, TimeText.Order.YEAR_FIRST, false));
    List<Reading> all = new ArrayList<>(patterns);
    if (spelling.decimalMark() == 0) {
      all.add(new Numbers(DataType.LONG, '.', false, false));
      all.add(new Numbers(DataType.DOUBLE, '.', false, false));
      all.add(new Addresses());
    }
    for (char mark : marks(spelling)) {
      all.add(new Numbers(DataType.LONG, mark, true, false));
      all.add(new Numbers(DataType.DOUBLE, mark, true, false));
    }
    all.addAll(others);
    MOMENTS.forEach(type -> addMoments(all, spelling, order -> new TimeText(type, order, false)));
    all.add(DatePattern.MONTH_NAMES);

    patterns.forEach(plain -> all.add(new WithMarks(plain)));
    for (char mark : marks(spelling)) {
      all.add(new Amounts(DataType.LONG, mark, false));
      all.add(new Amounts(DataType.DOUBLE, mark, false));
    }
    others.forEach(plain -> all.add(new WithMarks(plain)));
    MOMENTS.forEach(type -> addMoments(all, spelling, order -> new LooseDates(type, order, false)));
    all.add(Reading.TEXT);
    return all;
  }

  /** Returns the readings of a column of a given type. */
  public static List<Reading> of(DataType type, Spelling spelling) {
    List<Reading> all = new ArrayList<>();
    if (type.isNumeric()) {
      char[] marks = marks(spelling);
      for (char mark : marks) {
        all.add(new Numbers(type, mark, true, true));
      }
      // The first mark is tried once more, so that an error names a value which does not fit that.
      for (int i = 0; i < 2 * marks.length - 1; i++) {
        all.add(new Amounts(type, marks[i % 2], true));
      }
    } else if (type.isTemporal()) {
      List<Reading> patterns =
          spelling.dates() == null ? List.of() : List.of(spelling.dates().reading(type));
      all.addAll(patterns);
      addMoments(all, spelling, order -> new TimeText(type, order, true));
      if (type.equals(DataType.DATE)) {
        all.add(DatePattern.MONTH_NAMES);
      }
      patterns.forEach(plain -> all.add(new WithMarks(plain)));
      if (type.equals(DataType.TIME)) {
        all.add(new WithMarks(new TimeText(type, TimeText.Order.YEAR_FIRST, true)));
      } else {
        addMoments(all, spelling, order -> new LooseDates(type, order, true));
      }
    } else if (type.equals(DataType.BOOL)) {
      all.addAll(List.of(new Booleans(true), new WithMarks(new Booleans(true))));
    } else if (type.isNested()) {
      all.add(new JsonReading(type));
    } else {
      all.add(type.equals(DataType.BINARY) ? new Hex() : Reading.TEXT);
    }
    return all;
  }

  /**
   * Returns the one reading of a type for a column that is not read whole: the first that fits some
   * of its cells and is in no doubt, or else the plain one.
   */
  public static Reading given(DataType type, Spelling spelling, List<String> sample) {
    Reading plain = Reading.of(type, spelling);
    // With no mark proven, 1,250 may be either number.
    boolean groupsAreSafe =
        spelling.decimalMark() != 0
            || type.isInteger()
            || new DecimalMarks().add(sample).isPoint()
            || sample.stream().noneMatch(cell -> cell.contains(","));
    Batch one = new Batch();
    return Stream.concat(
            Stream.of(plain),
            of(type, spelling).stream()
                .filter(each -> each.mark() == 0 || (each.mark() == plain.mark() && groupsAreSafe)))
        .filter(
            each ->
                sample.stream()
                    .map(cell -> cell.getBytes(StandardCharsets.UTF_8))
                    .allMatch(
                        cell ->
                            each.read(
                                cell,
                                Spans.cell(0, cell.length),
                                spelling.nulls(),
                                one.reset(1),
                                0)))
        .findFirst()
        .filter(each -> !(each instanceof Ambiguity))
        .orElse(plain);
  }

  private static char[] marks(Spelling spelling) {
    return spelling.decimalMark() == 0
        ? new char[] {'.', ','}
        : new char[] {spelling.decimalMark()};
  }

  private static void addMoments(
      List<Reading> all, Spelling how, Function<TimeText.Order, Reading> reading) {
    Reading dayFirst = reading.apply(TimeText.Order.DAY_FIRST);
    Reading monthFirst = reading.apply(TimeText.Order.MONTH_FIRST);
    TimeText.Order order = how.dates() == null ? TimeText.Order.YEAR_FIRST : how.dates().order();
    all.add(reading.apply(TimeText.Order.YEAR_FIRST));
    if (order == TimeText.Order.YEAR_FIRST) {
      all.addAll(List.of(new Ambiguity(true, dayFirst, monthFirst), dayFirst, monthFirst));
    } else {
      all.add(order == TimeText.Order.DAY_FIRST ? dayFirst : monthFirst);
    }
    all.add(new Ambiguity(false, dayFirst, monthFirst));
  }

  /** Reads as another reading does, and also the marks of missing values. */
  private static final class WithMarks extends Reading {
    private final Reading plain;

    WithMarks(Reading plain) {
      super(plain.type());
      this.plain = plain;
    }

    @Override
    public boolean isLoose() {
      return true;
    }

    @Override
    public boolean parse(byte[] data, int from, int to, Batch out, int i) {
      return plain.parse(data, from, to, out, i);
    }
  }

  /** Reads {@code true} and {@code false}, and also 1 and 0 if the type is given. */
  private static final class Booleans extends Reading {
    private final boolean given;

    Booleans(boolean given) {
      super(DataType.BOOL);
      this.given = given;
    }

    @Override
    public boolean parse(byte[] data, int from, int to, Batch out, int i) {
      int digit = given && to - from == 1 ? data[from] : 0;
      boolean value = digit == '1' || isWord(data, from, to, "true");
      out.values[i] = value ? 1 : 0;
      return value || digit == '0' || isWord(data, from, to, "false");
    }
  }

  /** Keeps as text a column of IPv4 addresses that could pass for grouped digits. */
  private static final class Addresses extends Reading {
    private static final Pattern FORM = Pattern.compile("[12]?\\d?\\d(\\.(1\\d\\d|2[0-5]\\d)){3}");

    Addresses() {
      super(DataType.STRING);
    }

    @Override
    public boolean parse(byte[] data, int from, int to, Batch out, int i) {
      return to - from <= 15
          && FORM.matcher(ascii(data, from, to)).matches()
          && TEXT.parse(data, from, to, out, i);
    }
  }

  /** Reads bytes spelled as {@code 0x00FFx0}. */
  private static final class Hex extends Reading {
    Hex() {
      super(DataType.BINARY);
    }

    @Override
    public boolean parse(byte[] data, int from, int to, Batch out, int i) {
      String text = ascii(data, from, to);
      if (text.length() < 4 || !text.startsWith("0x") || !text.endsWith("x0")) {
        return false;
      }
      try {
        out.setText(i, HexFormat.of().parseHex(text, 2, text.length() - 2));
        return true;
      } catch (IllegalArgumentException e) {
        return false;
      }
    }
  }
}
