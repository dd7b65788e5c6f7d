package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import quire.core.DataType;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.operator.space.BoxSearch;
import quire.core.internal.operator.space.Coordinates;
import quire.core.internal.operator.space.RTree;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Has a source that stores an R-tree give a filter only the rows that may lie in its ranges. The
 * filter stays, so a range need only be wide enough. The search is made when the source is first
 * read, and is given up once a scan of the blocks that zones leave would be quicker.
 */
final class SearchTrees {
  // A search that is given up then costs a small part of the scan that follows.
  private static final int SCAN_GAIN = 64;
  private static final Set<String> FROM_BELOW = Set.of("eq", "gt", "ge");
  private static final Set<String> FROM_ABOVE = Set.of("eq", "lt", "le");

  /** The coordinates that a condition allows on an axis. */
  private record Range(Expression condition, RTree.Axis axis, long from, long to) {}

  private SearchTrees() {}

  static Plan apply(Plan plan) {
    if (!(plan instanceof FilterNode filter && filter.input() instanceof SourceNode source)) {
      return plan.mapInputs(SearchTrees::apply);
    }
    Table table = source.table();
    List<Range> ranges =
        filter.conditions().stream()
            .flatMap(condition -> Expressions.split("and", condition).stream())
            .flatMap(condition -> range(table, condition).stream())
            .toList();
    if (ranges.isEmpty()) {
      return plan;
    }
    Once<Table> found = new Once<>(() -> search(table, ranges));
    Table lazy =
        new Table(
            table.schema(),
            table.schema().fields().stream()
                .map(field -> new Deferred(field.type(), () -> found.get().vector(field.name())))
                .toList(),
            Extent.lazy(() -> found.get().size()));
    return plan.withInputs(
        List.of(
            new SourceNode(
                source.label() + " with R-tree",
                lazy,
                source.origins(),
                source.mayFail(),
                source.heading())));
  }

  private static Optional<Range> range(Table table, Expression condition) {
    if (!(condition instanceof Call call
        && (FROM_BELOW.contains(call.name()) || FROM_ABOVE.contains(call.name())))) {
      return Optional.empty();
    }
    int side = call.inputs().get(0) instanceof Ref ? 0 : 1;
    if (!(call.inputs().get(side) instanceof Ref column
        && call.inputs().get(1 - side) instanceof Literal literal)) {
      return Optional.empty();
    }
    RTree.Axis axis = RTree.Axis.of(table, column.name()).orElse(null);
    if (axis == null) {
      return Optional.empty();
    }
    boolean floor = (side == 0 ? FROM_BELOW : FROM_ABOVE).contains(call.name());
    boolean ceiling = (side == 0 ? FROM_ABOVE : FROM_BELOW).contains(call.name());
    return bounds(Named.in(table, column.name()), literal)
        .map(
            keys ->
                new Range(
                    condition,
                    axis,
                    floor ? keys.getMin() : Long.MIN_VALUE,
                    ceiling ? keys.getMax() : Long.MAX_VALUE));
  }

  /**
   * Returns the coordinates that a literal may be taken for: as it is, or in the column's type,
   * which for 0.1 and a FLOAT differ. Rounding to a double keeps the order, and may only tie.
   */
  private static Optional<LongSummaryStatistics> bounds(Named column, Literal literal) {
    Named written = Named.of("literal", literal.constant());
    List<Named> readings = new ArrayList<>();
    if (written.type().isNumeric() && column.type().isNumeric()) {
      readings.add(written);
    }
    Operands.literalAs(written, column.type()).map(written::with).ifPresent(readings::add);
    return Optional.of(
            readings.stream()
                .mapToLong(value -> new Scan().seek(0, 1).read(Coordinates.of(value)).values[0])
                .summaryStatistics())
        .filter(keys -> keys.getCount() > 0);
  }

  private static Table search(Table table, List<Range> ranges) {
    RTree tree = ranges.get(0).axis.tree();
    BoxSearch search = new BoxSearch(tree);
    ranges.stream()
        .filter(range -> range.axis.tree() == tree)
        .forEach(range -> search.narrow(range.axis.number(), range.from, range.to));
    return search
        .find(rowsToScan(table, ranges) / SCAN_GAIN)
        .map(
            rows ->
                table.take(
                    Stored.ofSlots(DataType.LONG, rows.length, i -> rows[i]),
                    Extent.of(rows.length)))
        .orElse(table);
  }

  /** Returns the rows in the zones that the ranges do not rule out. */
  private static long rowsToScan(Table table, List<Range> ranges) {
    Evaluator evaluator = Evaluator.of(table);
    List<Vector> conditions =
        ranges.stream().map(range -> evaluator.vector(range.condition)).toList();
    long rows = 0;
    for (int row = 0, end; row < table.size(); row = end) {
      end = table.size();
      boolean possible = true;
      for (Vector condition : conditions) {
        Zone zone = condition.zone(row, true);
        end = Math.min(end, zone.end());
        possible &= zone.mayBeTrue();
      }
      rows += possible ? end - row : 0;
    }
    return rows;
  }
}
