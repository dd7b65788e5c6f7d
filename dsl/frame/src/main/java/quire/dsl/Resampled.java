package quire.dsl;

import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import quire.core.internal.function.scalar.Steps;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.reshape.Resample;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.internal.Term;

/**
 * Rows in buckets of time. Each key runs from its own first bucket to its last. Unless told
 * otherwise, a bucket holds its first moment and is labelled by it, weeks start on Monday, and
 * other steps are counted from 1970. Rows with no time make one more bucket for their key, labelled
 * null.
 */
public final class Resampled {
  // No text has this name.
  private static final String BUCKET = "\uD800bucket";

  private final Grouped groups;
  private final Steps steps;
  private final Resample.Options options;
  private final Term term;

  Resampled(Grouped groups, Named time, TemporalAmount step, Term term) {
    this(
        groups,
        new Steps(time, step, ZoneOffset.UTC),
        new Resample.Options(false, false, false, null),
        term);
  }

  private Resampled(Grouped groups, Steps steps, Resample.Options options, Term term) {
    this.groups = groups;
    this.steps = steps;
    this.options = options;
    this.term = term;
  }

  /** Follows the days, weeks and months of a zone instead of UTC. The time must be an INSTANT. */
  public Resampled zone(ZoneId zone) {
    return with(zone, steps.alignment(), term.call("zone", zone.getId()));
  }

  /** Starts a step of whole weeks on this day. */
  public Resampled weekStart(DayOfWeek day) {
    return with(
        steps.zone(),
        new Steps.Alignment(day, steps.alignment().offset()),
        term.call("weekStart", day.name()));
  }

  /**
   * Starts each bucket later by an amount on the zone's clock, or earlier by a negative one: days
   * from 6:00 have an offset of six hours, and years from April one of three months.
   */
  public Resampled offset(TemporalAmount amount) {
    return with(
        steps.zone(),
        new Steps.Alignment(steps.alignment().weekStart(), amount),
        term.call("offset", amount));
  }

  /** Gives every key the same buckets, from the first of any key to the last of any. */
  public Resampled commonRange() {
    return with(
        new Resample.Options(true, options.closedRight(), options.labelRight(), options.span()),
        term.call("commonRange"));
  }

  /** Makes a bucket hold the moment at which it ends, and not that at which it starts. */
  public Resampled closedRight() {
    return with(
        new Resample.Options(options.common(), true, options.labelRight(), options.span()),
        term.call("closedRight"));
  }

  /** Labels a bucket by its end. */
  public Resampled labelRight() {
    return with(
        new Resample.Options(options.common(), options.closedRight(), true, options.span()),
        term.call("labelRight"));
  }

  /**
   * Makes each bucket last this long, so that buckets overlap if that is longer than the step. A
   * row counts in each bucket that covers it, and the work grows with their number.
   */
  public Resampled span(TemporalAmount length) {
    // What suits the column as a step suits it as a span.
    Steps checked = new Steps(steps.time(), length, steps.zone());
    return with(
        new Resample.Options(
            options.common(), options.closedRight(), options.labelRight(), checked.step()),
        term.call("span", length));
  }

  /**
   * Returns a row for each bucket: its keys, its label, and its aggregates, null if it is empty.
   */
  public Frame agg(Expr... aggregates) {
    List<Expr> list = List.of(aggregates);
    return groups.frame.derived(
        "resample",
        orLarge(
            buckets().aggregate(rows -> groups.summary(rows, list)),
            list,
            (cells, buckets) -> buckets.aggregate(any -> cells)),
        term.call("agg", Expr.terms(list).toArray()));
  }

  /** Returns all rows as they are, and then a row with the keys and label of each empty bucket. */
  public Frame fillGaps() {
    Table rows = groups.frame.table();
    return groups.frame.derived(
        "resample",
        orLarge(
            filled(rows, buckets()),
            List.of(),
            (cells, buckets) ->
                Pieces.stack(
                    rows.schema(),
                    Stream.concat(
                            Pieces.of(rows).stream(), Stream.of(filled(rows.head(0), buckets)))
                        .toList())),
        term.call("fillGaps"));
  }

  private static Table filled(Table rows, Resample buckets) {
    return Combine.of(List.of(rows, buckets.gaps()), true);
  }

  /** Of too many rows, each bucket is aggregated first, and stands at its earliest time. */
  private Table orLarge(
      Table whole, List<Expr> aggregates, BiFunction<Condensed, Resample, Table> ofLarge) {
    Table rows = groups.frame.table();
    // Buckets that overlap are no groups of the rows.
    return options.span() != null
        ? whole
        : Pieces.either(
            rows,
            whole,
            any -> {
              String time = steps.time().name();
              Vector earliest = groups.frame.agg(Quire.min(time)).table().vector(0);
              UnaryOperator<Table> withBuckets =
                  piece -> {
                    List<Named> columns = new ArrayList<>(Named.all(piece));
                    columns.add(
                        Named.of(BUCKET, buckets().bucketsOf(piece.vector(time), earliest)));
                    return Named.table(columns, piece.extent());
                  };
              Query bucketed = Query.of("Scan", Pieces.map(rows, withBuckets), List.of());
              List<Expression> keys = new ArrayList<>(Output.values(groups.keys));
              keys.add(bucketed.heading().ref(BUCKET));
              Output first =
                  new Output(steps.time().field(), Call.of("min", bucketed.heading().ref(time)));
              Condensed cells =
                  new Condensed(bucketed, keys, List.of(first.value()), groups.summary(aggregates));
              Steps own =
                  new Steps(cells.column(first), steps.step(), steps.zone(), steps.alignment());
              return ofLarge.apply(cells, new Resample(cells.groupBy(groups.keys), own, options));
            });
  }

  private Resample buckets() {
    return new Resample(groups.groups(), steps, options);
  }

  private Resampled with(ZoneId zone, Steps.Alignment alignment, Term next) {
    return new Resampled(
        groups, new Steps(steps.time(), steps.step(), zone, alignment), options, next);
  }

  private Resampled with(Resample.Options others, Term next) {
    return new Resampled(groups, steps, others, next);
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
