package quire.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.aggregate.Aggregate;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.vector.Constant;

/**
 * Aggregates the same rows by several sets of keys, as ROLLUP and CUBE do. Where the aggregates can
 * be merged, each set is computed from the groups of a finer one, so the rows are read once.
 */
public final class GroupingSets {
  /** The most sets that one aggregation may have. */
  public static final int MOST = 1024;

  private static final Map<String, String> MERGED_BY =
      Map.of("count", "sum", "sum", "sum", "min", "min", "max", "max", "any", "any", "all", "all");
  private static final DataType ANY_LONG = DataType.decimal(19, 0);

  private GroupingSets() {}

  /** The one function is {@code grouping}, which is 0 unless {@link #stack} replaces it. */
  static List<AggregateFunction> all() {
    return List.of(
        new AggregateFunction(
            "grouping",
            a -> new Aggregate(DataType.LONG, pass -> Constant.of(0)),
            false,
            a -> false));
  }

  /** Returns the sets of all parts, of all but the last, and so on down to none. */
  public static <T> List<List<T>> rollup(List<List<T>> parts) {
    List<List<T>> sets = new ArrayList<>(List.of(List.of()));
    parts.forEach(part -> sets.add(0, concat(sets.get(0), part)));
    return sets;
  }

  /** Returns a set for each choice of the parts. */
  public static <T> List<List<T>> cube(List<List<T>> parts) {
    List<List<T>> sets = List.of(List.of());
    for (List<T> part : parts) {
      sets = times(sets, List.of(part, List.of()));
    }
    return sets;
  }

  /** Returns each set of one list together with each of another. */
  public static <T> List<List<T>> times(List<List<T>> a, List<List<T>> b) {
    if ((long) a.size() * b.size() > MOST) {
      throw new QuireException("A query may have at most " + MOST + " grouping sets");
    }
    return a.stream().flatMap(first -> b.stream().map(second -> concat(first, second))).toList();
  }

  /** Returns a bit for each of some keys, the last one's lowest, that is 1 if a set lacks it. */
  public static long mask(List<Expression> keys, Collection<Expression> set) {
    long bits = 0;
    for (Expression key : keys) {
      bits = 2 * bits + (set.contains(key) ? 0 : 1);
    }
    return bits;
  }

  /**
   * Returns the groups of each set, one set after another.
   *
   * @param shown the keys, which come first in the result and are null where a set lacks them
   * @param outputs expressions of aggregates, and of the keys that are columns
   */
  public static Query stack(
      Query input, List<Output> shown, List<List<Expression>> sets, List<Output> outputs) {
    // Keys get columns of their own, which the groups of a finer set can hand on.
    Projection projection = new Projection(input);
    Rewriter folded = Rewriter.ofColumns(name -> projection.column(name).value());
    Set<String> taken = new HashSet<>(input.heading().schema().names());
    Map<Expression, Expression> keys = new LinkedHashMap<>();
    List<Output> added = new ArrayList<>();
    for (Expression key : Output.values(shown).stream().distinct().toList()) {
      Output column = Output.of(fresh("key", taken), folded.apply(key));
      keys.put(key, new Ref(column.name(), key.type(), key.depth(), key.mayFail()));
      added.add(column);
    }
    Map<Expression, Output> aggregates = new LinkedHashMap<>();
    new Rewriter(
            part -> {
              if (!isAggregate(part)) {
                return null;
              }
              if (Call.as("grouping", part) == null) {
                aggregates.put(part, Output.of(fresh(((Call) part).name(), taken), part));
              }
              return part;
            },
            part -> part)
        .apply(Output.values(outputs));
    List<Query> groups =
        groups(
            added.isEmpty() ? input : projection.with(added),
            sets.stream().map(set -> set.stream().map(keys::get).toList()).toList(),
            List.copyOf(aggregates.values()));
    List<Query> parts = new ArrayList<>();
    for (List<Expression> set : sets) {
      Projection own = new Projection(groups.get(parts.size()));
      UnaryOperator<Expression> keyed =
          key ->
              set.contains(key)
                  ? own.column(((Ref) requireNonNull(keys.get(key))).name()).value()
                  : Literal.of(key.type(), null);
      Rewriter rewriter =
          new Rewriter(
              part -> {
                Output aggregate = aggregates.get(part);
                if (aggregate != null) {
                  return own.column(aggregate.name()).value();
                }
                if (part instanceof Ref) {
                  return keyed.apply(part);
                }
                return isAggregate(part)
                    ? Literal.of(DataType.LONG, mask(part.inputs(), set))
                    : null;
              },
              part -> part);
      parts.add(
          own.select(
              concat(
                  shown.stream().map(key -> key.with(keyed.apply(key.value()))).toList(),
                  outputs.stream()
                      .map(output -> output.with(rewriter.apply(output.value())))
                      .toList())));
    }
    return Verbs.combine(parts, false);
  }

  /**
   * Returns a query for each set, with the columns of its keys and of the aggregates.
   *
   * @param sets lists of the input's columns
   * @param aggregates calls of aggregate functions, under names that no key has
   */
  public static List<Query> groups(
      Query input, List<List<Expression>> sets, List<Output> aggregates) {
    List<Expression> keys = sets.stream().flatMap(List::stream).distinct().toList();
    Set<String> taken = new HashSet<>(Expressions.columns(keys));
    aggregates.forEach(aggregate -> taken.add(aggregate.name()));
    Map<Expression, Output> partial = new LinkedHashMap<>();
    for (Output aggregate : aggregates) {
      for (Expression part : parts((Call) aggregate.value())) {
        partial.computeIfAbsent(part, any -> Output.of(fresh(((Call) part).name(), taken), part));
      }
    }
    if (!partial.keySet().stream().allMatch(GroupingSets::merges)) {
      return sets.stream().map(set -> aggregate(input, set, aggregates)).toList();
    }
    Map<Set<Expression>, Query> done = new LinkedHashMap<>();
    done.put(Set.copyOf(keys), aggregate(input, keys, List.copyOf(partial.values())));
    List<Query> results = new ArrayList<>();
    for (List<Expression> set : sets) {
      if (!done.containsKey(Set.copyOf(set))) {
        Query finer =
            done.entrySet().stream()
                .filter(other -> other.getKey().containsAll(set))
                .min(Comparator.comparingInt(other -> other.getKey().size()))
                .orElseThrow()
                .getValue();
        done.put(Set.copyOf(set), merge(finer, set, partial.values()));
      }
      results.add(finish(requireNonNull(done.get(Set.copyOf(set))), set, aggregates, partial));
    }
    return results;
  }

  /** Returns the aggregates from which one is made: of a mean, a sum and a count. */
  private static List<Expression> parts(Call call) {
    if (!call.name().equals("mean")) {
      return List.of(call);
    }
    Expression values = call.inputs().get(0);
    Expression summed =
        values.type().equals(DataType.LONG) ? Verbs.widen(Output.of("", values), ANY_LONG) : values;
    return AggregateFunction.mayOverflow(summed.type())
        ? List.of(call)
        : List.of(Call.of("sum", summed), Call.of("count", values));
  }

  private static boolean merges(Expression aggregate) {
    return MERGED_BY.containsKey(((Call) aggregate).name())
        && aggregate.inputs().stream().allMatch(Expression::isScalar);
  }

  private static Query merge(Query finer, List<Expression> set, Collection<Output> partial) {
    List<Output> merged = new ArrayList<>();
    for (Output output : partial) {
      String function = ((Call) output.value()).name();
      Expression value =
          Call.of(
              requireNonNull(MERGED_BY.get(function)),
              List.of(finer.heading().column(output.name())),
              List.of());
      merged.add(
          output.with(
              function.equals("count")
                  ? Call.of("coalesce", value, Literal.of(DataType.LONG, 0L))
                  : value));
    }
    return aggregate(finer, set, merged);
  }

  private static Query finish(
      Query groups,
      List<Expression> set,
      List<Output> aggregates,
      Map<Expression, Output> partial) {
    Projection projection = new Projection(groups);
    List<Output> columns = new ArrayList<>();
    set.stream().distinct().forEach(key -> columns.add(projection.column(((Ref) key).name())));
    for (Output aggregate : aggregates) {
      List<Output> parts =
          parts((Call) aggregate.value()).stream()
              .map(part -> projection.column(requireNonNull(partial.get(part)).name()))
              .toList();
      columns.add(
          aggregate.with(
              parts.size() == 1 ? parts.get(0).value() : Call.of("div", parts, List.of())));
    }
    return projection.select(columns);
  }

  private static Query aggregate(Query input, List<Expression> set, List<Output> aggregates) {
    List<Output> keys =
        set.stream().distinct().map(key -> input.heading().column(((Ref) key).name())).toList();
    return Verbs.aggregate(input, Output.values(keys), concat(keys, aggregates));
  }

  private static boolean isAggregate(Expression part) {
    return part instanceof Call call && call.function() instanceof AggregateFunction;
  }

  private static String fresh(String stem, Set<String> taken) {
    String name = stem;
    for (int number = taken.size(); !taken.add(name); number++) {
      name = stem + "#" + number;
    }
    return name;
  }

  private static <T> List<T> concat(List<T> a, List<T> b) {
    return Stream.concat(a.stream(), b.stream()).toList();
  }
}
