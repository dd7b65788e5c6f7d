package quire.spark.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DataTypes;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Heading;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Table;
import quire.io.spark.internal.FrameTables;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Turns a query, as its verbs wrote it, into one of Spark's plans. Spark's own optimiser then moves
 * filters and drops columns.
 */
public final class Translator {
  private static final int MOST_DEPTH = 100;
  // Spark's plans are trees, so a step that is used twice counts twice.
  private static final int MOST_NODES = 20_000;
  private static final int MOST_VALUES_SENT = 1_000_000;

  private final FrameTables files;
  private final Map<Plan, OrderedPlan> done = new IdentityHashMap<>();
  private final Map<LogicalPlan, Integer> sizes = new IdentityHashMap<>();
  private final Computations computations = new Computations(this::rows, this::checked);
  private int depth;

  private Translator(SparkSession session) {
    files = new FrameTables(session);
  }

  public static Dataset<Row> translate(SparkSession session, Query query) {
    return Catalyst.dataset(
        session, new Translator(session).rows(query).finish(query.heading().schema()));
  }

  static QuireException refusal(String what) {
    return new QuireException(
        "Spark cannot run "
            + what
            + ". Do that step in Datasets.mapGroups or mapPartitions, or write its result to a shared file and read that");
  }

  private OrderedPlan rows(Plan query) {
    OrderedPlan result = done.get(query);
    if (result == null) {
      if (++depth > MOST_DEPTH) {
        throw refusal("a chain of more than " + MOST_DEPTH + " steps");
      }
      result = checked(node(((Query) query).node()));
      depth--;
      done.put(query, result);
    }
    return result;
  }

  private OrderedPlan checked(OrderedPlan rows) {
    if (size(rows.plan()) > MOST_NODES) {
      throw refusal(
          "a plan of more than " + MOST_NODES + " nodes, where a step counts once for each use");
    }
    return rows;
  }

  private int size(LogicalPlan plan) {
    Integer size = sizes.get(plan);
    if (size == null) {
      size = 1 + CollectionConverters.asJava(plan.children()).stream().mapToInt(this::size).sum();
      sizes.put(plan, size);
    }
    return size;
  }

  private OrderedPlan node(Plan node) {
    if (node instanceof SourceNode source) {
      return source(source);
    }
    if (node instanceof ProjectNode project) {
      return computations.project(rows(project.input()), project.heading().outputs());
    }
    if (node instanceof FilterNode filter) {
      Computations.Computed conditions =
          computations.compute(rows(filter.input()), filter.conditions());
      return conditions.rows().filter(conditions.values());
    }
    if (node instanceof SortNode sort) {
      Computations.Computed keys = computations.compute(rows(sort.input()), sort.keys());
      OrderedPlan sorted = keys.rows().sort(keys.values(), sort.descending());
      return sort.limit() == SortNode.ALL ? sorted : limit(sorted, sort.limit());
    }
    if (node instanceof LimitNode limit) {
      return limit(rows(limit.input()), limit.count());
    }
    if (node instanceof AggregateNode aggregate) {
      return computations.aggregate(rows(aggregate.input()), aggregate);
    }
    if (node instanceof JoinNode join) {
      return join(join);
    }
    if (node instanceof CombineNode combine) {
      return combine(combine);
    }
    throw verb(node.getClass().getSimpleName().replaceFirst("Node$", ""));
  }

  private static QuireException verb(String label) {
    return refusal(
        "the step '" + Character.toLowerCase(label.charAt(0)) + label.substring(1) + "'");
  }

  private static OrderedPlan limit(OrderedPlan rows, long count) {
    if (count > Integer.MAX_VALUE) {
      throw refusal("a limit above " + Integer.MAX_VALUE + " rows");
    }
    return rows.limit((int) count);
  }

  private OrderedPlan source(SourceNode source) {
    Table table = source.table();
    if (!source.origins().isEmpty()) {
      throw verb(source.label());
    }
    Optional<SupportsRead> shared = files.of(table);
    if (shared.isPresent()) {
      return OrderedPlan.of(
          DataSourceV2Relation.create(shared.get(), Option.empty(), Option.empty()),
          table.schema());
    }
    int most = MOST_VALUES_SENT / Math.max(1, table.schema().size());
    if (table.extent().atMost(most + 1) > most) {
      throw new QuireException(
          "Spark cannot read the table %s: it is in memory or was read with options, and has more than %d values. Write it to a shared volume, and read that"
              .formatted(Names.list(table.schema().names()), MOST_VALUES_SENT));
    }
    return OrderedPlan.copyOf(table);
  }

  private OrderedPlan join(JoinNode node) {
    Value mark =
        new Value(
            DataType.BOOL,
            Catalyst.attribute("match", DataTypes.BooleanType).withNullability(false));
    JoinType type =
        switch (node.kind()) {
          case INNER -> JoinType.apply("inner");
          case LEFT -> JoinType.apply("left");
          case SEMI -> JoinType.apply("semi");
          case ANTI -> JoinType.apply("anti");
          case MARK -> new ExistenceJoin((Attribute) mark.spark());
          default -> throw refusal("a join of the kind " + node.kind());
        };
    OrderedPlan left = rows(node.left());
    OrderedPlan shared = rows(node.right());
    OrderedPlan right = shared.select(shared.columns());
    Heading ofLeft = node.left().heading();
    List<Value> conditions = new ArrayList<>();
    for (int i = 0; i < node.leftKeys().size(); i++) {
      boolean nullSafe = Call.as("nullSafe", node.leftKeys().get(i)) != null;
      conditions.add(
          key(left, node.leftKeys().get(i)).equalTo(key(right, node.rightKeys().get(i)), nullSafe));
    }
    conditions.addAll(
        computations
            .formulas(name -> (ofLeft.contains(name) ? left : right).column(name))
            .of(node.conditions()));
    Map<String, Value> columns = new LinkedHashMap<>();
    for (Output output : node.heading().outputs()) {
      String name = ((Ref) output.value()).name();
      if (ofLeft.contains(output.name())) {
        columns.put(output.name(), left.column(name));
      } else if (node.kind() != JoinNode.Kind.MARK) {
        columns.put(output.name(), right.column(name));
      } else if (node.right().heading().get(name).value() instanceof Literal constant) {
        columns.put(output.name(), Value.of(constant.constant()).ifTrue(mark));
      }
    }
    OrderedPlan joined = left.join(type, right, conditions);
    boolean pairs = node.kind() == JoinNode.Kind.INNER || node.kind() == JoinNode.Kind.LEFT;
    return (pairs ? joined.thenBy(right) : joined).select(columns);
  }

  private Value key(OrderedPlan side, Expression key) {
    return computations
        .formulas(side::column)
        .of(Call.as("nullSafe", key) != null ? key.inputs().get(0) : key);
  }

  private OrderedPlan combine(CombineNode node) {
    List<OrderedPlan> parts = new ArrayList<>();
    for (Deque<Plan> pending = new ArrayDeque<>(node.inputs()); !pending.isEmpty(); ) {
      Query part = (Query) pending.pop();
      if (parts.size() > MOST_NODES) {
        throw refusal("a stack of more than " + MOST_NODES + " parts");
      } else if (part.node() instanceof CombineNode) {
        for (int i = part.inputs().size() - 1; i >= 0; i--) {
          pending.push(part.inputs().get(i));
        }
      } else {
        parts.add(
            computations.project(
                rows(part),
                node.heading()
                    .schema()
                    .map(field -> new Output(field, Verbs.piece(part.heading(), field)))
                    .toList()));
      }
    }
    return OrderedPlan.union(parts);
  }
}
