package quire.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Table;

/**
 * A plan as its verbs wrote it, with what has become of it since. The inputs of its node are
 * queries too, so the optimiser can start from any that is computed, and compute once any that is
 * shared.
 */
public final class Query implements Plan {
  /** The size of a query that has to run to have one. */
  public static final int UNKNOWN = -1;

  private static final int MOST_LAZY_NODES = 64;

  private static final int FEW_JOINS = 8;

  private final Plan node;
  private final int size;
  private final boolean works;
  private final int joins;
  private final int weight;
  private final boolean mayFail;
  private final AtomicReference<@Nullable Table> table = new AtomicReference<>();
  private final AtomicInteger uses = new AtomicInteger();
  private volatile boolean read;
  private volatile boolean shared;
  private volatile int parents;
  private Query whole = this;

  Query(Plan node, int size) {
    this.node = node;
    this.size = size;
    boolean view =
        node instanceof SourceNode
            || node instanceof LimitNode
            || (node instanceof ProjectNode && node.heading().isScalar());
    boolean working = !view;
    long count = view || tiesColumns(node) ? 0 : node instanceof JoinNode ? 1 : Integer.MAX_VALUE;
    for (Plan input : node.inputs()) {
      working |= ((Query) input).works;
      count += ((Query) input).joins;
    }
    works = working;
    weight =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                1 + node.inputs().stream().mapToLong(input -> ((Query) input).weight).sum());
    mayFail = node.mayFail() || node.inputs().stream().anyMatch(Plan::mayFail);
    joins = (int) Math.min(Integer.MAX_VALUE, count);
    if (node instanceof SourceNode source) {
      table.set(source.table());
    }
  }

  /** Returns whether a node is the conditions of a join, written above it as a filter. */
  private static boolean tiesColumns(Plan node) {
    return node instanceof FilterNode filter
        && ((Query) filter.input()).joins > 0
        && !filter.mayFail()
        && filter.conditions().stream()
            .flatMap(condition -> Expressions.split("and", condition).stream())
            .allMatch(part -> part.isScalar() && Expressions.columns(part).size() > 1);
  }

  /** Returns the query that reads a table. */
  public static Query of(String label, Table table, List<Query> origins) {
    return new Query(new SourceNode(label, table, origins, !origins.isEmpty()), UNKNOWN);
  }

  public Plan node() {
    return node;
  }

  /** Returns the number of rows if that takes no work, and otherwise {@link #UNKNOWN}. */
  public int knownSize() {
    Table made = table.get();
    return size == UNKNOWN && made != null && made.extent().isKnown() ? made.size() : size;
  }

  /** Returns the lazy table of this query, the same each time. */
  public Table table(Function<Query, Table> make) {
    if (table.get() == null) {
      table.compareAndSet(null, make.apply(this));
    }
    return requireNonNull(table.get());
  }

  /** Notes that this query's own table is being read, so that others had better start from it. */
  public void markRead() {
    read = true;
  }

  /** Notes how many nodes of the latest plan read this. */
  public void markParents(int count) {
    parents = count;
  }

  public int parents() {
    return parents;
  }

  /** Returns some of the rows, to be computed apart from this query's own table. */
  public Query narrow(Expression condition) {
    Query some = Verbs.filter(new Query(node, size), List.of(condition));
    some.whole = this;
    return some;
  }

  /** Returns the query that this was narrowed from, or else itself. */
  public Query whole() {
    return whole;
  }

  /** Notes that a plan uses this query twice, and so starts from its table. */
  public void markShared() {
    shared = true;
    markRead();
  }

  /**
   * Returns whether this is shared and has many nodes, counting each once for each use. A frame
   * that is joined to itself again and again doubles them each time, and so would its lazy columns.
   */
  public boolean isTangled() {
    return shared && weight > MOST_LAZY_NODES;
  }

  /** Returns whether there is work in this query that its table has begun. */
  public boolean isComputed() {
    return works && (read || knownSize() != size);
  }

  /** Returns whether this query's table has found its rows. */
  public boolean hasRun() {
    Table made = table.get();
    return made != null && made.extent().isKnown() && isComputed();
  }

  /** Returns whether this does more than pick and compute columns of its source's first rows. */
  public boolean works() {
    return works;
  }

  /** Returns whether all its work is a few joins, which each use may filter in its own way. */
  public boolean isFewJoins() {
    return joins <= FEW_JOINS;
  }

  /** Returns how many other queries have been planned with this one's work inside their own. */
  public int uses() {
    return uses.get();
  }

  public void markUsed() {
    uses.incrementAndGet();
  }

  /** Unlike a node, a query answers for all its steps. */
  @Override
  public boolean mayFail() {
    return mayFail;
  }

  @Override
  public Heading heading() {
    return node.heading();
  }

  @Override
  public List<Plan> inputs() {
    return node.inputs();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return node.withInputs(inputs);
  }
}
