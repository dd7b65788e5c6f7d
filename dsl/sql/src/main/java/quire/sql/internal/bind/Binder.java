package quire.sql.internal.bind;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.plan.Functions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.dsl.Frame;
import quire.dsl.internal.Frames;
import quire.sql.internal.parse.Parsed;

/** Gives the queries and constants of one statement their meaning. */
public final class Binder {
  private final Parsed parsed;
  private final TableLookup tables;
  private final List<? extends @Nullable Object> parameters;

  /** Takes a boxed value, or null, for each parameter. */
  public Binder(Parsed parsed, TableLookup tables, List<? extends @Nullable Object> parameters) {
    this.parsed = parsed;
    this.tables = tables;
    this.parameters = parameters;
  }

  /** Returns the result of a SELECT, a VALUES or a PIVOT of the statement. */
  public Bound query(Select select) {
    Binding binding = new Binding(parsed, tables, parameters);
    return binding.at(
        select,
        () -> {
          Relation result = new Queries(binding).bind(select, Namespace.empty());
          return new Bound(
              Frames.of(spelled(result.result()), binding.term()),
              result.slots().stream().map(Slot::name).toList());
        });
  }

  /** Returns a result with its intervals as text. */
  private static Query spelled(Query result) {
    Projection projection = new Projection(result);
    List<Output> texts =
        projection.columns().stream()
            .filter(column -> Elapsed.is(column.value()))
            .map(column -> column.with(Elapsed.text(column.value())))
            .toList();
    return texts.isEmpty() ? result : projection.with(texts);
  }

  /**
   * Returns the value of an expression that reads no column, as {@link TableLookup#function} has.
   */
  public @Nullable Object constant(net.sf.jsqlparser.expression.Expression expression) {
    return new From(new Binding(parsed, tables, parameters)).constant(expression);
  }

  /** Returns a frame with each column cast as CAST does, such as for INSERT. */
  public static Frame cast(Frame frame, List<DataType> types) {
    return Frames.of(
        cast(Frames.query(frame), frame.schema().names(), types),
        Frames.term(frame).step("convert", types));
  }

  static Query cast(Query query, List<String> names, List<DataType> types) {
    Projection projection = new Projection(query);
    List<Output> columns = projection.columns();
    return projection.select(
        IntStream.range(0, types.size())
            .mapToObj(
                i ->
                    columns
                        .get(i)
                        .with(Ops.cast(columns.get(i).value(), types.get(i)))
                        .as(names.get(i)))
            .toList());
  }

  /** Returns the names of the scalar, aggregate and window functions. */
  public static List<String> functionNames() {
    return Stream.of(
            ScalarCalls.ALL.names(),
            AggregateCalls.ALL.names(),
            WindowCalls.ALL.names(),
            Functions.userNames())
        .flatMap(Collection::stream)
        .toList();
  }
}
