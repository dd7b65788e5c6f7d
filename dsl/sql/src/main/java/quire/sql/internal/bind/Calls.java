package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.function.Definition;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Functions;
import quire.sql.internal.parse.SqlError;

/** Binds calls of functions: scalar ones, aggregates and windows. */
final class Calls {
  private final Scalars scalars;
  private final Binding binding;

  Calls(Scalars scalars) {
    this.scalars = scalars;
    binding = scalars.binding;
  }

  /** Binds a node if it is a call of any form. */
  Optional<Expression> bind(Object node) {
    Expression result = null;
    if (node instanceof net.sf.jsqlparser.expression.Function call) {
      result = function(call);
    } else if (node instanceof AnalyticExpression call) {
      result = analytic(call);
    } else if (node instanceof ExtractExpression extract) {
      result =
          TimeCalls.part(Binding.key(extract.getName()), scalars.bind(extract.getExpression()));
    } else if (node instanceof TrimFunction trim) {
      List<?> operands =
          (trim.isUsingFromKeyword()
                  ? Stream.of(trim.getFromExpression(), trim.getExpression())
                  : Stream.of(trim.getExpression(), trim.getFromExpression()))
              .filter(Objects::nonNull)
              .toList();
      String side = String.valueOf(trim.getTrimSpecification());
      result =
          scalar(
              side.equals("LEADING") ? "ltrim" : side.equals("TRAILING") ? "rtrim" : "trim",
              operands);
    } else if (node instanceof TimezoneExpression zoned) {
      result = scalars.bind(zoned.getLeftExpression());
      for (Object zone : zoned.getTimezoneExpressions()) {
        result = TimeCalls.inZone(result, scalars.bind(zone));
      }
    }
    return Optional.ofNullable(result);
  }

  private Expression function(net.sf.jsqlparser.expression.Function call) {
    String name = Binding.key(call.getName());
    if (name.equals("columns")) {
      return Optional.ofNullable(binding.chosen.get(call))
          .orElseThrow(() -> binding.refuse("COLUMNS outside the select list"));
    }
    List<Object> operands = new ArrayList<>();
    if (call.getNamedParameters() != null) {
      String form = name + " " + String.join(" ", call.getNamedParameters().getNames()).strip();
      if (!form.matches("(?i)substring from( for)?|position in")) {
        throw binding.refuse("This form of " + name);
      }
      operands.addAll(call.getNamedParameters());
      if (name.equals("position")) {
        Collections.reverse(operands);
      }
    } else if (call.getParameters() != null) {
      operands.addAll(call.getParameters());
    }
    Optional<Definition> own = binding.userFunction(name);
    if (isAggregate(name)) {
      return aggregate(name, operands, call.isDistinct(), null, call.getOrderByElements());
    }
    if (call.isDistinct() || call.getOrderByElements() != null) {
      throw new QuireException("Only an aggregate can have DISTINCT or ORDER BY");
    }
    if (own.isPresent()) {
      return Ops.call(own.get().name(), scalars.bind(operands));
    }
    if (name.equals("grouping") || name.equals("grouping_id")) {
      return grouping(name).mask(scalars.bind(operands));
    }
    if (WindowCalls.ALL.has(name)) {
      throw new QuireException("The function " + name + " needs OVER");
    }
    return scalar(name, operands);
  }

  private boolean isAggregate(String name) {
    return binding
        .userFunction(name)
        .map(AggregateFunction.class::isInstance)
        .orElse(AggregateCalls.ALL.has(name));
  }

  private Expression scalar(String name, List<?> operands) {
    if (NestedCalls.NAMES.contains(name)) {
      return NestedCalls.bind(scalars, name, operands);
    }
    if (Interval.isCall(name)) {
      throw new QuireException("The function " + name + " takes one argument");
    }
    boolean aligned = operands.size() == 3 && name.equals("time_bucket");
    if (aligned
        || (operands.size() == 2 && (name.equals("date_add") || name.equals("time_bucket")))) {
      int position = name.equals("date_add") ? 1 : 0;
      if (!(Operators.bind(scalars, operands.get(position)) instanceof Interval interval)) {
        throw new QuireException("The function " + name + " needs an interval");
      }
      Expression time = scalars.bind((Object) operands.get(1 - position));
      if (aligned) {
        return interval.bucket(time, Operators.bind(scalars, operands.get(2)));
      }
      return position == 1 ? interval.after(time) : interval.bucket(time);
    }
    if (name.equals("random") && operands.isEmpty()) {
      Expression row = Ops.over("rowNumber", List.of(), List.of());
      return Ops.call("random", List.of(row), binding.seed());
    }
    if (!ScalarCalls.ALL.has(name)) {
      return Literals.clock(binding, name)
          .filter(any -> operands.isEmpty())
          .orElseThrow(() -> unknown(name));
    }
    return ScalarCalls.ALL.get(name, operands.size()).apply(scalars.bind(operands));
  }

  private SqlError unknown(String name) {
    if (name.equals("try")) {
      return binding.error(SqlError.Kind.UNSUPPORTED, "TRY is not supported; TRY_CAST is");
    }
    return binding.unknown(
        SqlError.Kind.UNKNOWN_FUNCTION, "function", name, Binder.functionNames());
  }

  private GroupClause grouping(String function) {
    GroupClause grouping = scalars.clause.grouping();
    if (grouping == null) {
      throw new QuireException(
          "The aggregate " + function + " cannot stand in " + scalars.clause.name());
    }
    return grouping;
  }

  private Expression aggregate(
      String name,
      List<?> operands,
      boolean distinct,
      @Nullable Object filter,
      @Nullable List<OrderByElement> order) {
    GroupClause grouping = grouping(name);
    Scalars inner =
        new Scalars(
            binding,
            scalars.scope,
            scalars.clause.ofRows("another aggregate"),
            grouping.subqueries);
    return AggregateCalls.bind(
        name,
        inner.bind(withoutStar(name, operands)),
        distinct,
        filter == null ? Ops.TRUE : inner.condition(filter),
        grouping.reducer(inner.order(order)));
  }

  static List<?> withoutStar(String name, List<?> operands) {
    if (name.equals("count")
        && operands.size() == 1
        && operands.get(0).getClass() == AllColumns.class
        && operands.get(0).toString().equals("*")) {
      return List.of();
    }
    return operands;
  }

  private Expression analytic(AnalyticExpression call) {
    String name = Binding.key(call.getName());
    if (!isAggregate(name) && !WindowCalls.ALL.has(name) && !name.startsWith("percentile_")) {
      throw ScalarCalls.ALL.has(name) || Functions.user(name).isPresent()
          ? new QuireException(name + " is no aggregate and no window function")
          : unknown(name);
    }
    List<?> operands =
        Stream.of(call.getExpression(), call.getOffset(), call.getDefaultValue())
            .filter(Objects::nonNull)
            .toList();
    boolean ignoreNulls =
        call.getNullHandling() == net.sf.jsqlparser.expression.Function.NullHandling.IGNORE_NULLS;
    if (call.getType() == AnalyticType.OVER) {
      Windows windows = scalars.clause.windows();
      if (windows == null) {
        throw new QuireException("A window function cannot stand in " + scalars.clause.name());
      }
      Scalars.Clause clause = scalars.clause;
      Scalars inner =
          new Scalars(
              binding,
              scalars.scope,
              new Scalars.Clause(
                  "another window function",
                  clause.aliases(),
                  clause.usable(),
                  clause.grouping(),
                  null),
              scalars.subqueries);
      return windows.bind(call, name, inner.bind(withoutStar(name, operands)), ignoreNulls, inner);
    }
    if (call.getType() == AnalyticType.FILTER_ONLY && !ignoreNulls && isAggregate(name)) {
      return aggregate(
          name, operands, call.isDistinct(), call.getFilterExpression(), call.getFuncOrderBy());
    }
    if (call.getType() != AnalyticType.WITHIN_GROUP
        || ignoreNulls
        || call.isDistinct()
        || call.getFuncOrderBy() != null) {
      throw binding.refuse("This form of " + name);
    }
    List<OrderByElement> order = call.getOrderByElements();
    if (!name.startsWith("percentile_") && !name.equals("mode")) {
      return aggregate(name, operands, false, call.getFilterExpression(), order);
    }
    if (order.size() != 1 || !order.get(0).isAsc()) {
      throw binding.refuse("For " + name + ", an order other than one ascending term");
    }
    return aggregate(
        name.replace("percentile", "quantile"),
        Ops.<Object>concat(List.of(order.get(0).getExpression()), operands),
        false,
        call.getFilterExpression(),
        null);
  }
}
