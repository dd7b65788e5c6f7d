package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Series;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Decimals;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** The aggregates. They skip nulls, and all but the counts give null for a group with no value. */
public final class Aggregates {
  private Aggregates() {}

  public static Aggregate count() {
    return new Aggregate(DataType.LONG, pass -> pass.get(Counter.of()));
  }

  public static Aggregate count(Named column) {
    return of(DataType.LONG, column, Pass::count);
  }

  public static Aggregate sum(Named column) {
    DataType from = summable(column).type();
    if (from.isFloating()) {
      return of(DataType.DOUBLE, column, (pass, values) -> pass.orNull(RealSum.of(values)));
    }
    DataType type =
        TypeKind.of(from) == TypeKind.DECIMAL
            ? DataType.decimal(DataType.MAX_PRECISION, from.scale())
            : DataType.LONG;
    return of(
        type,
        column,
        (pass, values) ->
            Slots.isText(type) && ExactSum.fitsLong(values, pass.grouping().rows())
                ? Decimals.ofLongs(type, pass.orNull(ExactSum.of(column, DataType.LONG)))
                : pass.orNull(ExactSum.of(column, type)));
  }

  /** Returns the sum of integers as a decimal that holds any. */
  public static Aggregate wideSum(Named column) {
    DataType type = DataType.decimal(DataType.MAX_PRECISION, 0);
    return of(type, column, (pass, values) -> pass.orNull(ExactSum.of(column, type)));
  }

  public static Aggregate mean(Named column) {
    DataType type = summable(column).type();
    // The unscaled sum of decimals is divided once, so that the mean is rounded once.
    Named unscaled =
        type.scale() == 0
            ? column
            : new Named(
                column.field().withType(DataType.decimal(type.precision(), 0)), column.vector());
    Statistic total =
        type.isFloating() ? RealSum.of(column.vector()) : ExactSum.of(unscaled, DataType.DOUBLE);
    Vector unit = new Constant(DataType.DOUBLE, Math.pow(10, type.scale()));
    return of(
        DataType.DOUBLE,
        column,
        (pass, values) ->
            Arithmetic.DIV.of(
                pass.orNull(total),
                type.scale() == 0
                    ? pass.count(values)
                    : Arithmetic.TIMES.of(pass.count(values), unit)));
  }

  public static Aggregate min(Named column) {
    return of(column.type(), column, (pass, values) -> pass.orNull(Extreme.of(values, false)));
  }

  public static Aggregate max(Named column) {
    return of(column.type(), column, (pass, values) -> pass.orNull(Extreme.of(values, true)));
  }

  public static Aggregate first(Named column) {
    return atEnd(column, false);
  }

  public static Aggregate last(Named column) {
    return atEnd(column, true);
  }

  public static Aggregate variance(Named column) {
    return covariance(column, column);
  }

  public static Aggregate std(Named column) {
    Aggregate variance = variance(column);
    return of(
        DataType.DOUBLE,
        column,
        (pass, values) ->
            Kernel.ofLongs(
                DataType.DOUBLE,
                variance.plan().apply(pass),
                slot -> Slots.bits(Math.sqrt(Math.max(0, Slots.real(slot))))));
  }

  public static Aggregate covariance(Named x, Named y) {
    return moments(x, y, false);
  }

  public static Aggregate correlation(Named x, Named y) {
    return moments(x, y, true);
  }

  /** Returns the quantile by linear interpolation between the two nearest values. */
  public static Aggregate quantile(Named column, double fraction) {
    Quantiles.check(fraction);
    Vector reals = Casts.toDouble(column.requireNumeric().vector());
    return apart(DataType.DOUBLE, column, grouping -> Quantiles.of(grouping, reals, fraction));
  }

  public static Aggregate countDistinct(Named column) {
    return apart(
        DataType.LONG,
        column,
        grouping ->
            DistinctCounts.of(grouping, column.vector())
                .orElseGet(
                    () -> {
                      Groups pairs = pairs(grouping, column);
                      return count(column.with(Gather.of(column.vector(), pairs.firstRows())))
                          .over(owners(grouping, pairs));
                    }));
  }

  /** Returns the most frequent value, and among several the one that appears first. */
  public static Aggregate mode(Named column) {
    return apart(
        column.type(),
        column,
        grouping -> {
          Groups pairs = pairs(grouping, column);
          Vector counts = count(column).over(pairs.grouping());
          // The count is in the high half, and an earlier row leaves more in the low half.
          Vector scores =
              Arithmetic.MINUS.of(
                  Arithmetic.TIMES.of(counts, Constant.of(1L << 31)), pairs.firstRows());
          Vector best = max(column.with(scores)).over(owners(grouping, pairs));
          return Gather.of(
              column.vector(),
              Kernel.ofLongs(DataType.LONG, best, score -> -score & Integer.MAX_VALUE));
        });
  }

  /** Returns what a function makes of the rows of each group that has any, in their order. */
  public static Aggregate custom(
      Field field, Table table, Function<Table, @Nullable Object> function) {
    return new Aggregate(
        field.type(),
        pass ->
            new Deferred(
                field.type(),
                () -> {
                  Grouping grouping = pass.grouping();
                  Series<Table> groups = split(table, grouping);
                  Vector lazy =
                      Columns.vector(
                          field,
                          group -> {
                            Parallel.checkInterrupt();
                            Table rows = groups.get(group);
                            return rows.isEmpty() ? null : function.apply(rows);
                          });
                  return Materializer.vector(lazy, grouping.count());
                }),
        table.vectors().toArray(Vector[]::new));
  }

  /** Returns the rows of each group as a table. */
  public static Series<Table> split(Table table, Grouping grouping) {
    Clusters clusters = new Clusters(grouping, List.of(Sequence.ROWS));
    Table arranged = table.take(clusters.column(0), Extent.of(grouping.rows()));
    Stored starts = clusters.starts();
    return Series.of(
        grouping.count(),
        group -> arranged.slice((int) starts.slot(group), (int) starts.slot(group + 1)));
  }

  private static Aggregate of(DataType type, Named column, BiFunction<Pass, Vector, Vector> plan) {
    return new Aggregate(type, pass -> plan.apply(pass, column.vector()), column.vector());
  }

  /** Returns an aggregate that needs more than the shared pass. */
  private static Aggregate apart(DataType type, Named column, Function<Grouping, Vector> compute) {
    return of(
        type, column, (pass, values) -> new Deferred(type, () -> compute.apply(pass.grouping())));
  }

  private static Named summable(Named column) {
    return column.require(type -> type.isNumeric() || type.equals(DataType.BOOL), "a numeric type");
  }

  private static Aggregate atEnd(Named column, boolean last) {
    return of(
        column.type(),
        column,
        (pass, values) -> {
          Vector rows =
              values.summary().nulls()
                  ? Choice.where(Logic.isNull(values, false), Sequence.ROWS)
                  : Sequence.ROWS;
          return Gather.of(values, pass.orNull(Extreme.of(rows, last)));
        });
  }

  private static Aggregate moments(Named x, Named y, boolean correlation) {
    Vector xs = Casts.toDouble(x.requireNumeric().vector());
    Vector ys = x.equals(y) ? xs : Casts.toDouble(y.requireNumeric().vector());
    return new Aggregate(
        DataType.DOUBLE, pass -> pass.get(Covariance.of(xs, ys, correlation)), xs, ys);
  }

  private static Groups pairs(Grouping grouping, Named column) {
    return Groups.of(List.of(grouping.key(), column.vector()), grouping.rows());
  }

  /** Returns the grouping that puts each pair of group and value in its group. */
  private static Grouping owners(Grouping grouping, Groups pairs) {
    return new Grouping(
        Gather.of(grouping.ids(), pairs.firstRows()),
        pairs.count(),
        grouping.count(),
        grouping.full());
  }
}
