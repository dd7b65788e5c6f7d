package quire.dsl;

import java.time.Duration;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.operator.reshape.Explode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;
import quire.dsl.internal.Transpose;
import quire.dsl.internal.Unpivot;

/** The verbs of a {@link Frame} that summarise, reshape or encode it. */
interface ShapeVerbs {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract class Layer extends JoinVerbs.Layer {
    Layer(Query query, Term term) {
      super(query, term);
    }

    /** Returns one row of aggregates over all rows. */
    public Frame agg(Expr... aggregates) {
      return agg(List.of(aggregates));
    }

    /** As {@link #agg(Expr...)}. */
    public Frame agg(List<Expr> aggregates) {
      return grouped(List.of()).agg(aggregates);
    }

    /** Groups the rows by some columns. */
    public Grouped groupBy(String... keys) {
      return grouped(List.of(keys));
    }

    /** Groups the rows by some expressions. */
    public Grouped groupBy(Expr... keys) {
      List<Expr> list = List.of(keys);
      return new Grouped(
          self(), Scope.of(query).bind(list), term.step("groupBy", Expr.terms(list).toArray()));
    }

    /** Prepares to make a column for each value of the keys, which it reads at once. */
    public Pivoted pivot(String... keys) {
      return new Pivoted(
          new Grouped(self(), List.of(), term),
          false,
          pivotOf(keys),
          term.step("pivot", (Object[]) keys));
    }

    /**
     * Prepares to put the rows, in any order, into buckets of time.
     *
     * @param step a {@link java.time.Period}, which follows the calendar, or a {@link Duration}
     */
    public Resampled resample(String time, TemporalAmount step) {
      return grouped(List.of()).resample(time, step);
    }

    /**
     * Returns all rows, and then a row for each step that has none, with nulls but for its time.
     */
    public Frame fillGaps(String time, TemporalAmount step) {
      return resample(time, step).fillGaps();
    }

    /**
     * Returns each combination of these columns with its {@code count}, the most frequent first.
     */
    public Frame valueCounts(String... columns) {
      return grouped(columns.length == 0 ? schema().names() : List.of(columns))
          .agg(Quire.count())
          .sort(Quire.desc("count"));
    }

    /**
     * Stacks these columns, one after another, into {@code name} and {@code value}. Others repeat.
     */
    public Frame unpivot(String... columns) {
      return unpivot(List.of(columns), "name", "value");
    }

    /** As {@link #unpivot(String...)}, with other names for the two new columns. */
    public Frame unpivot(List<String> columns, String name, String value) {
      return next(
          Unpivot.of(table(), List.copyOf(columns), name, value), "unpivot", columns, name, value);
    }

    /**
     * Returns a row for each element of a list, in the list's place, beside the other columns.
     * Several lists go side by side, and must be equally long unless they are null. A row with no
     * elements is left out. JSON text is read as {@link ListFunctions} says.
     */
    public Frame explode(String... columns) {
      return exploded("explode", List.of(columns), false);
    }

    /** As {@link #explode}, but a row with no elements stays, with null. */
    public Frame explodeOuter(String... columns) {
      return exploded("explodeOuter", List.of(columns), true);
    }

    private Frame exploded(String verb, List<String> columns, boolean keepEmpty) {
      if (columns.isEmpty()) {
        throw new QuireException("Name at least one list to explode");
      }
      Scope scope = Scope.of(query);
      List<Output> all = new ArrayList<>(query.heading().columns());
      for (String name : columns) {
        all.set(schema().indexOf(name), scope.nested(scope.column(name), true));
      }
      UnaryOperator<Table> explode =
          rows ->
              Explode.of(
                  Named.table(Evaluator.of(rows).named(all), rows.extent()),
                  columns,
                  keepEmpty,
                  false);
      return next(Pieces.map(table(), explode), verb, columns.toArray());
    }

    /**
     * Puts a column for each field in the place of some structs. A field whose name is taken is
     * named {@code struct.field}. JSON text is read as {@link ListFunctions} says.
     */
    public Frame unnest(String... columns) {
      if (columns.length == 0) {
        throw new QuireException("Name at least one struct to unnest");
      }
      Set<Integer> chosen = Stream.of(columns).map(schema()::indexOf).collect(Collectors.toSet());
      Set<String> taken = new HashSet<>(schema().names());
      List.of(columns).forEach(taken::remove);
      Projection projection = new Projection(query);
      Scope scope = Scope.of(projection);
      List<Output> outputs = new ArrayList<>();
      for (Output column : projection.columns()) {
        if (!chosen.contains(schema().indexOf(column.name()))) {
          outputs.add(column);
          continue;
        }
        Output struct = scope.nested(column, false);
        DataType type = struct.field().type();
        Types.require(
            struct.field(),
            type.isStruct(),
            type.isList() ? "a STRUCT, which explode takes out of a list," : "a STRUCT");
        for (String name : type.fields().names()) {
          outputs.add(
              Output.of(
                  taken.add(name) ? name : column.name() + "." + name,
                  Call.of("field", List.of(struct), List.of(name))));
        }
      }
      return next(projection.select(outputs), "unnest", (Object[]) columns);
    }

    /**
     * Returns a row for each column: its {@code name}, and its values in the columns 0, 1 and so
     * on. These have the type that holds all values, or else are text. It counts the rows at once.
     */
    public Frame transpose() {
      return next(Transpose.of(table(), null), "transpose");
    }

    /** As {@link #transpose()}, with the new columns named by the values of one, which it reads. */
    public Frame transpose(String header) {
      return next(Transpose.of(table(), header), "transpose", header);
    }

    /**
     * Returns a row for each column, with its type, its counts of values, nulls and distinct
     * values, its least and greatest value as text, and for numbers the mean, deviation, median and
     * a histogram.
     */
    public Frame describe() {
      return next(Description.of(self()), "describe");
    }

    /** Fits a {@link OneHot} encoder on these columns, which it reads at once, and applies it. */
    public Frame oneHot(String... columns) {
      return OneHot.fit(self(), columns).apply(self());
    }

    /** Fits a {@link MinMax} scaler on these columns, or on all numeric ones, and applies it. */
    public Frame minMax(String... columns) {
      return MinMax.fit(self(), columns).apply(self());
    }

    /** Fits a {@link StandardScaler} on these columns, or on all numeric ones, and applies it. */
    public Frame standardize(String... columns) {
      return StandardScaler.fit(self(), columns).apply(self());
    }

    Grouped pivotOf(String... keys) {
      if (keys.length == 0) {
        throw new QuireException("A pivot needs at least one key to make its columns of");
      }
      return grouped(List.of(keys));
    }

    private Grouped grouped(List<String> keys) {
      return new Grouped(
          self(),
          keys.stream().map(query.heading()::column).toList(),
          term.step("groupBy", keys.toArray()));
    }
  }
}
