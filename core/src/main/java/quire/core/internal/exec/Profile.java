package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Tuning;
import quire.core.internal.optimize.Estimates;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.optimize.PlanText;
import quire.core.internal.optimize.Resolver;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.runtime.Meter;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Where;

/**
 * Tells what a query will run, and what running it takes. To be timed apart, each operator finishes
 * before the next begins, so the whole takes somewhat longer than the query does.
 */
public final class Profile {
  private static final Schema SCHEMA =
      Schema.of(
          Field.of("operator", DataType.STRING),
          Field.of("rows", DataType.LONG),
          Field.of("milliseconds", DataType.DOUBLE),
          Field.of("bytes", DataType.LONG),
          Field.of("blocksSkipped", DataType.LONG),
          Field.of("depth", DataType.INT),
          Field.of("workMilliseconds", DataType.DOUBLE),
          Field.of("chainMilliseconds", DataType.DOUBLE),
          Field.of("projectedGain16", DataType.DOUBLE),
          Field.of("projectedGain64", DataType.DOUBLE));

  /** What one operator took, apart from its inputs. */
  private static final class Usage {
    @Nullable Extent rows;
    long nanos;
    long bytes;
    LongSupplier skipped = () -> 0;
    // This alone counts the inputs too.
    Meter.Effort effort = new Meter.Effort(0, 0);
  }

  private final Set<Plan> roots = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Plan, Usage> usages = new IdentityHashMap<>();
  // The nodes beneath a limit, which run only as far as it reads.
  private final Set<Plan> partial = Collections.newSetFromMap(new IdentityHashMap<>());
  private long innerNanos;
  private long innerBytes;

  private Profile() {}

  /** Returns the plan of a query, with the rows that each operator is expected to give. */
  public static String plan(Query query) {
    Estimates estimates = new Estimates();
    Set<Query> shared = Resolver.shared(query);
    Plan plan = optimized(query, estimates);
    return PlanText.lines(
            plan,
            origin ->
                !shared.contains(origin.whole()) && origin.hasRun()
                    ? Optional.empty()
                    : Optional.of(optimized(origin, estimates)))
        .stream()
        .map(
            line ->
                line.text()
                    + (Estimates.isCheap(line.node())
                        ? String.format(
                            Locale.ROOT,
                            "  (about %,.0f rows)",
                            Math.ceil(estimates.rows(line.node())))
                        : ""))
        .collect(Collectors.joining("\n"));
  }

  /** Computes every cell of a query, and returns a row for each operator. */
  public static Table run(Query query) {
    Profile profile = new Profile();
    // What the query uses twice is run as well, unless it was computed before.
    Set<Query> shared = Resolver.shared(query);
    List<PlanText.Line> lines =
        PlanText.lines(
            profile.ran(query),
            origin ->
                Optional.of(origin).filter(own -> shared.contains(own.whole())).map(profile::ran));
    return Columns.copyOfRows(SCHEMA, lines.stream().map(profile::row).toList());
  }

  private Plan ran(Query query) {
    List<Plan> plans = new ArrayList<>();
    Meter.Effort whole =
        Meter.of(
            () -> {
              plans.add(optimized(query, new Estimates()));
              roots.add(plans.get(0));
              Parallel.nested(() -> new Pipelines(this).run(plans.get(0)));
            });
    usage(plans.get(0)).effort = whole;
    return plans.get(0);
  }

  private static Plan optimized(Query query, Estimates estimates) {
    return Parallel.nested(
        () ->
            Optimizer.optimize(
                Resolver.resolve(query, Executor::table, false), estimates, Executor::table));
  }

  private List<@Nullable Object> row(PlanText.Line line) {
    Usage usage = usage(line.node());
    Extent rows = usage.rows;
    return Arrays.asList(
        line.operator(),
        rows != null && rows.isKnown() ? (Object) (long) rows.size() : null,
        milliseconds(usage.nanos),
        usage.bytes,
        (usage.skipped.getAsLong() + Tuning.block() - 1) / Tuning.block(),
        line.depth(),
        milliseconds(usage.effort.work()),
        milliseconds(usage.effort.span()),
        Math.rint(10 * usage.effort.speedUp(16)) / 10,
        Math.rint(10 * usage.effort.speedUp(64)) / 10);
  }

  private static double milliseconds(long nanos) {
    return Math.rint((double) nanos / 1e4) / 100;
  }

  private Usage usage(Plan node) {
    return usages.computeIfAbsent(node, any -> new Usage());
  }

  void account(Plan node, long bytes) {
    usage(node).bytes += bytes;
  }

  /** Makes the flow of a node, which makes those of its inputs, and runs it. */
  Flows measure(Plan node, Set<String> needed, Supplier<Flows> make) {
    List<Flows> made = new ArrayList<>();
    usage(node).effort = Meter.of(() -> made.add(time(node, needed, make)));
    return made.get(0);
  }

  private Flows time(Plan node, Set<String> needed, Supplier<Flows> make) {
    boolean streams =
        !(node instanceof AggregateNode || node instanceof SortNode)
            && !(node instanceof ProjectNode && !node.heading().isScalar());
    if (node instanceof LimitNode
        || (partial.contains(node) && streams && !node.inputs().isEmpty())) {
      partial.add(node.inputs().get(0));
    }
    long nanos = System.nanoTime() - innerNanos;
    long bytes = Store.totalBytes() - innerBytes;
    Flows flows = make.get();
    // Pieces are not kept, so their time counts for the operator that takes them.
    if (!flows.divided()) {
      flows = Flows.of(run(node, needed, flows.only(), streams));
    } else if (roots.contains(node)) {
      flows.pieces().forEach(piece -> Materializer.table(piece.table(needed)));
    }
    nanos = System.nanoTime() - innerNanos - nanos;
    bytes = Store.totalBytes() - innerBytes - bytes;
    innerNanos += nanos;
    innerBytes += bytes;
    usage(node).nanos = nanos;
    usage(node).bytes += bytes;
    return flows;
  }

  private Flow run(Plan node, Set<String> needed, Flow open, boolean streams) {
    Flow flow = open.close(needed);
    Usage usage = usage(node);
    usage.rows = flow.rows();
    if (!open.conditions().isEmpty()) {
      usage.skipped = ((Where) flow.rows())::skippedRows;
    }
    if (roots.contains(node) || (!streams && !(node instanceof SortNode))) {
      flow = Flow.of(Materializer.table(flow.table(needed)));
    } else if ((!partial.contains(node) || !streams)
        && flow.rows().size() > 0
        && (node instanceof SortNode || node instanceof RestoreNode)) {
      Materializer.table(flow.table(needed).head(1));
    }
    return flow;
  }
}
