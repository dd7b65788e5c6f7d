package quire.sql.internal.bind;

import java.util.List;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;

/** The window functions of SQL that are no aggregates. */
final class WindowCalls {
  /** One call. */
  record Use(Window window, List<Expression> operands, boolean ignoreNulls) {
    Expression value() {
      return operands.get(0);
    }

    int count(int position, int otherwise) {
      return operands.size() > position
          ? (Integer) Ops.constant(operands.get(position), DataType.INT)
          : otherwise;
    }
  }

  static final Family<Function<Use, Expression>> ALL = new Family<>();

  static {
    ALL.add("row_number", 0, 0, use -> next(use.window.place()));
    ALL.add("rank", 0, 0, use -> next(use.window.peers(false)));
    ALL.add("dense_rank rank_dense", 0, 0, use -> use.window.run());
    ALL.add("cume_dist", 0, 0, use -> Ops.call("div", use.window.peers(true), use.window.size()));
    ALL.add(
        "percent_rank",
        0,
        0,
        use -> {
          Expression others = Ops.call("minus", use.window.size(), Ops.of(1));
          return Ops.call(
              "div", use.window.peers(false), Ops.call("clip", others, Ops.of(1), Ops.NULL));
        });
    ALL.add(
        "ntile",
        1,
        1,
        use -> Ops.call("tile", List.of(use.window.place(), use.window.size()), use.count(0, 1)));
    ALL.add(
        "session_number",
        2,
        2,
        use ->
            use.window.over(
                "session",
                List.of(TimeCalls.moment(use.value())),
                Elapsed.duration(use.operands.get(1))));
    ALL.add("lag", 1, 3, use -> shifted(use, "minus"));
    ALL.add("lead", 1, 3, use -> shifted(use, "plus"));
    ALL.add("first_value", 1, 1, use -> atEnd(use, true));
    ALL.add("last_value", 1, 1, use -> atEnd(use, false));
    ALL.add(
        "nth_value",
        2,
        2,
        use -> {
          if (use.ignoreNulls) {
            throw use.window.scalars().binding.refuse("IGNORE NULLS for nth_value");
          }
          return inFrame(
              use,
              Ops.call(
                  "plus", first(use.window), Ops.call("minus", use.operands.get(1), Ops.of(1))));
        });
    ALL.add("fill_forward", 1, 2, use -> own(use, "fillForward", use.count(1, Integer.MAX_VALUE)));
    ALL.add(
        "fill_backward", 1, 2, use -> own(use, "fillBackward", use.count(1, Integer.MAX_VALUE)));
    ALL.add("interpolate", 1, 2, use -> use.window.over("interpolate", use.operands));
    ALL.add(
        "exponential_mean",
        2,
        2,
        use -> own(use, "exponentialMean", Ops.constant(use.operands.get(1), DataType.DOUBLE)));
  }

  private WindowCalls() {}

  private static Expression own(Use use, String function, Object option) {
    return use.window.over(function, List.of(use.value()), option);
  }

  private static Expression next(Expression place) {
    return Window.after(place, 1);
  }

  private static Expression shifted(Use use, String direction) {
    Window window = use.window;
    Expression distance = use.operands.size() > 1 ? use.operands.get(1) : Ops.of(1);
    Expression otherwise = use.operands.size() > 2 ? use.operands.get(2) : Ops.NULL;
    if (use.ignoreNulls) {
      if (use.count(1, 1) != 1) {
        throw window.scalars().binding.refuse("IGNORE NULLS with an offset other than 1");
      }
      Expression nearest =
          direction.equals("plus")
              ? window.nearest(use.value(), true, next(window.place()), window.size())
              : window.nearest(use.value(), false, Ops.of(0L), window.place());
      return Ops.coalesce(List.of(nearest, otherwise));
    }
    Expression place = Ops.call(direction, window.place(), distance);
    Expression value =
        distance instanceof Literal steps && steps.constant().value() instanceof Integer rows
            ? own(use, direction.equals("plus") ? "lead" : "lag", rows)
            : window.valueAt(use.value(), place);
    return Ops.isUntyped(otherwise)
        ? value
        : Ops.when(
            Ops.call("or", Ops.call("lt", place, Ops.of(0)), Ops.call("ge", place, window.size())),
            otherwise,
            value);
  }

  private static Expression first(Window window) {
    return Ops.call("clip", window.start(), Ops.of(0), Ops.NULL);
  }

  private static Expression atEnd(Use use, boolean first) {
    Window window = use.window;
    if (use.ignoreNulls) {
      return window.nearest(use.value(), first, window.start(), window.end());
    }
    Expression end =
        Ops.when(Ops.call("lt", window.end(), window.size()), window.end(), window.size());
    return inFrame(use, first ? first(window) : Ops.call("minus", end, Ops.of(1)));
  }

  private static Expression inFrame(Use use, Expression place) {
    Expression inside =
        Ops.call(
            "and",
            Ops.call("ge", place, use.window.start()),
            Ops.call("lt", place, use.window.end()));
    return use.window.valueAt(use.value(), Ops.when(inside, place, Ops.NULL));
  }
}
