package quire.core.internal.function.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import quire.core.internal.data.Batch;

/**
 * Fits a column of dates that can all be read with the day first and with the month first, or that
 * the two orders share between them. A column that ends up with this reading is refused.
 */
final class Ambiguity extends Reading {
  /** Which of the orders read a value. */
  enum Verdict {
    NEITHER,
    DAY_FIRST,
    MONTH_FIRST,
    BOTH_ALIKE,
    BOTH_UNLIKE
  }

  private final boolean both;
  private final Reading dayFirst;
  private final Reading monthFirst;

  Ambiguity(boolean both, Reading dayFirst, Reading monthFirst) {
    super(dayFirst.type());
    this.both = both;
    this.dayFirst = dayFirst;
    this.monthFirst = monthFirst;
  }

  @Override
  public boolean isLoose() {
    return dayFirst.isLoose();
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    if (!dayFirst.parse(data, from, to, out, i)) {
      return !both && monthFirst.parse(data, from, to, out, i);
    }
    // Dots mean that the day is first, unless a value shows otherwise.
    return !both
        || (data[from + 1] != '.'
            && data[from + 2] != '.'
            && monthFirst.parse(data, from, to, out, i));
  }

  Verdict judge(byte[] data, long cell, Batch two) {
    boolean one = dayFirst.parse(data, Spans.from(cell), Spans.to(cell), two, 0);
    boolean other = monthFirst.parse(data, Spans.from(cell), Spans.to(cell), two, 1);
    if (one && other) {
      return two.values[0] == two.values[1] ? Verdict.BOTH_ALIKE : Verdict.BOTH_UNLIKE;
    }
    return one ? Verdict.DAY_FIRST : other ? Verdict.MONTH_FIRST : Verdict.NEITHER;
  }

  /** Says what is wrong, given the first value, and its place, of each verdict that occurs. */
  String explain(Map<Verdict, String> examples) {
    List<String> facts = new ArrayList<>();
    if (both) {
      facts.add(
          examples.getOrDefault(Verdict.BOTH_UNLIKE, examples.get(Verdict.BOTH_ALIKE))
              + " can be read with the day first or with the month first, and no value settles it");
    }
    if (examples.containsKey(Verdict.DAY_FIRST)) {
      facts.add(examples.get(Verdict.DAY_FIRST) + " has the day first");
    }
    if (examples.containsKey(Verdict.MONTH_FIRST)) {
      facts.add(examples.get(Verdict.MONTH_FIRST) + " has the month first");
    }
    return String.join(", but ", facts)
        + (!both && facts.size() == 1 ? ", against the date format" : "")
        + ". Set this column's dateFormat, such as dd/MM/yyyy or MM/dd/yyyy";
  }
}
