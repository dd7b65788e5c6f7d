package quire.dsl;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.List;
import quire.core.internal.function.scalar.Steps;
import quire.core.internal.operator.reshape.Resample;
import quire.core.internal.vector.Named;
import quire.dsl.internal.Term;

/**
 * Rows in buckets of time. Each key runs from its own first bucket to its last, and a bucket is
 * labelled by its first moment. Weeks start on Monday, and other steps are counted from 1970. Rows
 * with no time make one more bucket for their key, labelled null.
 */
public final class Resampled {
  private final Grouped groups;
  private final Steps steps;
  private final boolean common;
  private final Term term;

  Resampled(Grouped groups, Named time, TemporalAmount step, Term term) {
    this(groups, new Steps(time, step, ZoneOffset.UTC), false, term);
  }

  private Resampled(Grouped groups, Steps steps, boolean common, Term term) {
    this.groups = groups;
    this.steps = steps;
    this.common = common;
    this.term = term;
  }

  /** Follows the days, weeks and months of a zone instead of UTC. The time must be an INSTANT. */
  public Resampled zone(ZoneId zone) {
    return new Resampled(
        groups,
        new Steps(steps.time(), steps.step(), zone),
        common,
        term.call("zone", zone.getId()));
  }

  /** Gives every key the same buckets, from the first of any key to the last of any. */
  public Resampled commonRange() {
    return new Resampled(groups, steps, true, term.call("commonRange"));
  }

  /**
   * Returns a row for each bucket: its keys, its label, and its aggregates, null if it is empty.
   */
  public Frame agg(Expr... aggregates) {
    List<Expr> list = List.of(aggregates);
    return groups.frame.derived(
        "resample",
        new Resample(groups.groups(), steps, common).aggregate(groups.summary(list)),
        term.call("agg", Expr.terms(list).toArray()));
  }

  /** Returns all rows as they are, and then a row with the keys and label of each empty bucket. */
  public Frame fillGaps() {
    return groups.frame.derived(
        "resample", new Resample(groups.groups(), steps, common).fillGaps(), term.call("fillGaps"));
  }

  @Override
  public String toString() {
    return "Buckets of "
        + steps.step()
        + " in '"
        + steps.time().name()
        + "'; agg(...) makes a frame of them";
  }
}
