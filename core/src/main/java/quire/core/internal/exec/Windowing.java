package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.window.LargeWindow;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Computes the windows of some expressions as columns, on rows that come in pieces. Those with the
 * same keys are computed together, and before any that they stand in.
 *
 * @param values the expressions, with those columns in the place of their windows
 * @param read the columns that they and later steps read
 */
record Windowing(Flows rows, List<Expression> values, Set<String> read) {
  /** Computes columns that have windows in them, on any number of rows. */
  static Flows project(Flows given, List<Output> outputs, Set<String> read) {
    Flows rows = given.settled(read);
    if (!rows.divided()) {
      return Flows.of(Pipelines.project(rows.only().close(read), outputs));
    }
    Windowing lifted = lift(rows, Output.values(outputs), Set.of(), List.of());
    return lifted.rows.map(piece -> Pipelines.project(piece, lifted.outputs(outputs)));
  }

  /**
   * Computes all the windows.
   *
   * @param kept other columns that the rows must keep
   * @param enclosing the keys of the aggregate that the expressions stand in
   */
  static Windowing lift(
      Flows rows, List<Expression> values, Set<String> kept, List<Expression> enclosing) {
    Windowing done = new Windowing(rows, values, Expressions.columns(kept, values));
    for (List<Over> next = done.innermost(); !next.isEmpty(); next = done.innermost()) {
      Over first = next.get(0);
      Map<Expression, Output> added = new LinkedHashMap<>();
      Map<Expression, Expression> columns = new HashMap<>();
      Set<String> taken = new HashSet<>(done.read);
      for (Over window : next) {
        if (window.enclosed() == first.enclosed() && window.keys().equals(first.keys())) {
          // No text has these names.
          String name = "\uD800window";
          while (!taken.add(name)) {
            name += "'";
          }
          added.put(window, Output.of(name, window.call()));
          columns.put(window, new Ref(name, window.type(), 1, window.mayFail()));
        }
      }
      List<Expression> rest = new Rewriter(columns::get, part -> part).apply(done.values);
      Set<String> needed = Expressions.columns(kept, rest);
      List<Expression> keys = first.enclosed() ? enclosing : first.keys();
      done = new Windowing(done.add(List.copyOf(added.values()), keys, needed), rest, needed);
    }
    return done;
  }

  /** Returns outputs that have these values. */
  List<Output> outputs(List<Output> written) {
    return IntStream.range(0, written.size())
        .mapToObj(i -> written.get(i).with(values.get(i)))
        .toList();
  }

  private List<Over> innermost() {
    return Expressions.parts(values).stream()
        .flatMap(part -> part instanceof Over window ? Stream.of(window) : Stream.empty())
        .filter(window -> window.inputs().stream().allMatch(Expression::isScalar))
        .toList();
  }

  /** Adds the results of some calls within the groups of some keys. */
  private Flows add(List<Output> calls, List<Expression> keys, Set<String> needed) {
    UnaryOperator<Flow> whole =
        range -> {
          Evaluator evaluator = range.evaluator();
          Map<String, Flow.Lane> columns = new HashMap<>();
          for (Output call : calls) {
            Over window = new Over((Call) call.value(), keys, false);
            columns.put(call.name(), Flow.Lane.of(evaluator.vector(window)));
          }
          return range.adding(columns);
        };
    Flows all = rows.settled(read);
    if (!all.divided()) {
      return all.map(flow -> whole.apply(flow.close(read)));
    }
    return keys.isEmpty()
        ? ofOneGroup(all, calls, read)
        : ByRanges.run(
            all,
            read,
            keys,
            needed,
            whole,
            group -> ofOneGroup(group, calls, ByRanges.withPlace(read)));
  }

  /** An aggregate is taken of all the rows first, and each piece gets its result. */
  private static Flows ofOneGroup(Flows group, List<Output> calls, Set<String> read) {
    List<Table> pieces = group.tables(read);
    List<Flow> flows = new ArrayList<>(pieces.stream().map(Flow::of).toList());
    List<Output> totals = new ArrayList<>();
    for (Output output : calls) {
      Call call = (Call) output.value();
      if (call.function() instanceof AggregateFunction) {
        totals.add(output);
      } else {
        Iterator<Vector> values =
            LargeWindow.of(pieces, (piece, groups) -> Evaluator.of(piece).window(call, groups))
                .iterator();
        flows.replaceAll(flow -> flow.adding(Map.of(output.name(), Flow.Lane.of(values.next()))));
      }
    }
    if (!totals.isEmpty()) {
      Flow row = new TwoSteps(List.of(), totals).run(group, null).only();
      flows.replaceAll(flow -> flow.adding(row.through(Constant.of(0L))));
    }
    return new Flows(flows, true, null);
  }
}
