package quire.core.internal.function.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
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

  /** Returns the readings of a column whose type is not given. The last is text. */
  public static List<Reading> inferred(Spelling spelling) {
    List<Reading> all = new ArrayList<>();
    if (spelling.dates() != null) {
      spelling.dates().types().forEach(type -> all.add(spelling.dates().reading(type)));
    }
    char mark = spelling.decimalMark();
    if (mark == 0) {
      all.add(new Numbers(DataType.LONG, '.', false, false));
      all.add(new Numbers(DataType.DOUBLE, '.', false, false));
      all.add(Ambiguity.ofMarks(true, DataType.DOUBLE, false));
      all.add(new Addresses());
    }
    for (char each : (mark == 0 ? ".," : String.valueOf(mark)).toCharArray()) {
      all.add(new Numbers(DataType.LONG, each, true, false));
      all.add(new Numbers(DataType.DOUBLE, each, true, false));
    }
    all.add(new Booleans(false));
    all.add(new TimeText(DataType.TIME, TimeText.Order.YEAR_FIRST, false));
    MOMENTS.forEach(type -> addMoments(all, type, spelling, false));
    all.add(DatePattern.MONTH_NAMES);
    all.add(Reading.TEXT);
    return all;
  }

  /** Returns the readings of a column of a given type. Only a {@code Ambiguity} may follow them. */
  public static List<Reading> of(DataType type, Spelling spelling) {
    char mark = spelling.decimalMark();
    if (type.isFloating() && mark == 0) {
      return List.of(
          new Numbers(type, '.', false, true),
          Ambiguity.ofMarks(true, type, true),
          new Numbers(type, '.', true, true),
          new Numbers(type, ',', true, true),
          Ambiguity.ofMarks(false, type, true));
    }
    if (type.kind() == DataType.Kind.DECIMAL && mark == 0) {
      Reading point = new Numbers(type, '.', true, true);
      return List.of(
          new Numbers(type, '.', false, true),
          Ambiguity.ofMarks(true, type, true),
          point,
          Ambiguity.ofDigits(point),
          new Numbers(type, ',', true, true),
          Ambiguity.ofMarks(false, type, true));
    }
    if (type.isNumeric()) {
      // Were another mark tried, a number with too many decimals would become a thousand times it.
      return List.of(
          new Numbers(type, mark == 0 ? '.' : mark, mark != 0 || type.isInteger(), true));
    }
    if (!type.isTemporal()) {
      return List.of(
          switch (type.kind()) {
            case BOOL -> new Booleans(true);
            case BINARY -> new Hex();
            default -> Reading.TEXT;
          });
    }
    List<Reading> all = new ArrayList<>();
    if (spelling.dates() != null) {
      all.add(spelling.dates().reading(type));
    }
    addMoments(all, type, spelling, true);
    if (type.equals(DataType.DATE)) {
      all.add(DatePattern.MONTH_NAMES);
    }
    return all;
  }

  private static void addMoments(List<Reading> all, DataType type, Spelling how, boolean given) {
    Reading dayFirst = new TimeText(type, TimeText.Order.DAY_FIRST, given);
    Reading monthFirst = new TimeText(type, TimeText.Order.MONTH_FIRST, given);
    TimeText.Order order = how.dates() == null ? TimeText.Order.YEAR_FIRST : how.dates().order();
    all.add(new TimeText(type, TimeText.Order.YEAR_FIRST, given));
    if (order == TimeText.Order.YEAR_FIRST) {
      all.addAll(List.of(Ambiguity.ofDates(true, dayFirst, monthFirst), dayFirst, monthFirst));
    } else {
      all.add(order == TimeText.Order.DAY_FIRST ? dayFirst : monthFirst);
    }
    all.add(Ambiguity.ofDates(false, dayFirst, monthFirst));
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
