package quire.core.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The columns of a node, each with the expression that gives it. Adding or replacing one takes the
 * same time however many there are.
 */
public final class Heading {
  private final io.vavr.collection.Vector<Output> outputs;
  // The positions of the first columns, and then of those that were added.
  private final Schema first;
  private final io.vavr.collection.Map<String, Integer> added;
  private final boolean scalar;
  private volatile @Nullable Schema schema;

  private Heading(
      io.vavr.collection.Vector<Output> outputs,
      Schema first,
      io.vavr.collection.Map<String, Integer> added,
      boolean scalar) {
    this.outputs = outputs;
    this.first = first;
    this.added = added;
    this.scalar = scalar;
  }

  /**
   * Returns the heading of some columns.
   *
   * @throws QuireException if two have the same name
   */
  public static Heading of(List<Output> outputs) {
    return of(outputs, Schema.of(outputs.stream().map(Output::field).toList()));
  }

  /** Returns the heading of a table's own columns. */
  public static Heading of(Table table) {
    return of(
        Named.all(table).stream()
            .map(
                column -> {
                  Vector vector = column.vector();
                  return new Output(
                      column.field(),
                      vector instanceof Constant constant
                          ? new Literal(constant)
                          : new Ref(
                              column.name(), column.type(), vector.depth(), vector.mayFail()));
                })
            .toList(),
        table.schema());
  }

  private static Heading of(List<Output> outputs, Schema schema) {
    Heading heading =
        new Heading(
            io.vavr.collection.Vector.ofAll(outputs),
            schema,
            io.vavr.collection.HashMap.empty(),
            outputs.stream().allMatch(output -> output.value().isScalar()));
    heading.schema = schema;
    return heading;
  }

  public Schema schema() {
    Schema known = schema;
    if (known == null) {
      known = Schema.of(outputs().stream().map(Output::field).toList());
      schema = known;
    }
    return known;
  }

  public List<Output> outputs() {
    return outputs.asJava();
  }

  public List<Expression> values() {
    return Output.values(outputs());
  }

  /** Returns false if a column may depend on several rows. */
  public boolean isScalar() {
    return scalar;
  }

  public boolean contains(String name) {
    return first.contains(name) || added.containsKey(name);
  }

  /** Returns whether these columns are all that an expression reads. */
  public boolean covers(Expression expression) {
    return Expressions.columns(expression).stream().allMatch(this::contains);
  }

  /** Returns a column with the expression that gives it, or throws naming the nearest. */
  public Output get(String name) {
    return outputs.get(indexOf(name));
  }

  /** Returns a column as the next node reads it. */
  public Ref ref(String name) {
    Expression value = get(name).value();
    return new Ref(name, value.type(), value.depth(), value.mayFail());
  }

  /** Returns a column as the next verb sees it, for which a literal is still a literal. */
  public Output column(String name) {
    Output output = get(name);
    return output.value() instanceof Literal ? output : output.with(ref(name));
  }

  /** Returns all columns as the next verb sees them. */
  public List<Output> columns() {
    return outputs().stream().map(output -> column(output.name())).toList();
  }

  /** Returns this with one more column, or with the one of the same name replaced. */
  public Heading with(Output output) {
    boolean stillScalar = scalar && output.value().isScalar();
    return contains(output.name())
        ? new Heading(outputs.update(indexOf(output.name()), output), first, added, stillScalar)
        : new Heading(
            outputs.append(output), first, added.put(output.name(), outputs.size()), stillScalar);
  }

  /** Returns these columns at the rows of an index that is computed from some expressions. */
  public Heading gathered(List<Expression> index) {
    int floor = 1 + index.stream().mapToInt(Expression::depth).max().orElse(0);
    return of(
        outputs().stream().map(output -> gathered(output, output.name(), floor)).toList(),
        schema());
  }

  /** Returns a column of an input one step further from its source, and no longer a literal. */
  static Output gathered(Output output, String name, int floor) {
    Expression value = output.value();
    return output.with(
        new Ref(
            name,
            value.type(),
            Vector.checkDepth(1 + Math.max(floor, value.depth())),
            value.mayFail()));
  }

  private int indexOf(String name) {
    if (first.contains(name)) {
      return first.indexOf(name);
    }
    return name != null && added.containsKey(name) ? added.get(name).get() : schema().indexOf(name);
  }
}
