package quire.core.internal.function.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import quire.core.DataType;
import quire.core.internal.data.Batch;

/**
 * Fits a column that two rival readings both fit, or whose values they share between them. A column
 * that ends up with this reading is refused.
 */
final class Ambiguity extends Reading {
  /** Which of the rivals read a value. */
  enum Verdict {
    NEITHER,
    FIRST,
    SECOND,
    BOTH_ALIKE,
    BOTH_UNLIKE
  }

  private final boolean both;
  private final Reading first;
  private final Reading second;
  private final List<String> names;
  private final String advice;

  private Ambiguity(
      boolean both, Reading first, Reading second, List<String> names, String advice) {
    super(first.type());
    this.both = both;
    this.first = first;
    this.second = second;
    this.names = names;
    this.advice = advice;
  }

  static Ambiguity ofMarks(boolean both, DataType type, boolean given) {
    return new Ambiguity(
        both,
        new Numbers(type, '.', true, given),
        new Numbers(type, ',', true, given),
        List.of("a decimal point (commas group thousands)", "a decimal comma"),
        "Set decimalMark to '.' or ','");
  }

  /**
   * Fits numbers with a decimal point that a type is too narrow for. It stands before the decimal
   * comma, which would make one with three decimals a thousand times as large.
   */
  static Ambiguity ofDigits(Reading point) {
    Reading wide = new Numbers(DataType.DOUBLE, '.', true, true);
    Reading any =
        new Reading(point.type()) {
          @Override
          public boolean parse(byte[] data, int from, int to, Batch out, int i) {
            boolean fits = wide.parse(data, from, to, out, i);
            if (fits) {
              out.setNull(i);
            }
            return fits;
          }
        };
    return new Ambiguity(
        false, point, any, List.of(), "Give the column another type, or set decimalMark");
  }

  static Ambiguity ofDates(boolean both, Reading dayFirst, Reading monthFirst) {
    return new Ambiguity(
        both,
        dayFirst,
        monthFirst,
        List.of("the day first", "the month first"),
        "Set this column's dateFormat, such as dd/MM/yyyy or MM/dd/yyyy");
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    return first.parse(data, from, to, out, i)
        ? !both || second.parse(data, from, to, out, i)
        : !both && second.parse(data, from, to, out, i);
  }

  Verdict judge(byte[] data, long cell, Batch two) {
    boolean one = first.parse(data, Spans.from(cell), Spans.to(cell), two, 0);
    boolean other = second.parse(data, Spans.from(cell), Spans.to(cell), two, 1);
    if (one && other) {
      return two.values[0] == two.values[1] ? Verdict.BOTH_ALIKE : Verdict.BOTH_UNLIKE;
    }
    return one ? Verdict.FIRST : other ? Verdict.SECOND : Verdict.NEITHER;
  }

  /** Says what is wrong, given the first value, and its place, of each verdict that occurs. */
  String explain(Map<Verdict, String> examples) {
    if (names.isEmpty()) {
      return "%s is not a value of type %s. %s"
          .formatted(examples.get(Verdict.SECOND), type(), advice);
    }
    List<String> facts = new ArrayList<>();
    if (both) {
      facts.add(
          "%s can be read with %s or with %s, and no value settles it"
              .formatted(
                  examples.getOrDefault(Verdict.BOTH_UNLIKE, examples.get(Verdict.BOTH_ALIKE)),
                  names.get(0),
                  names.get(1)));
    }
    for (Verdict only : List.of(Verdict.FIRST, Verdict.SECOND)) {
      if (examples.containsKey(only)) {
        facts.add(examples.get(only) + " has " + names.get(only == Verdict.FIRST ? 0 : 1));
      }
    }
    return String.join(", but ", facts)
        + (!both && facts.size() == 1 ? ", against the date format" : "")
        + ". "
        + advice
        + ", or give the column the type STRING";
  }
}
