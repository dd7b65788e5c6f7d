package quire.sql.internal.bind;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.WindowDefinition;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Functions;
import quire.sql.internal.parse.SqlError;

/** The window functions of one SELECT. Those with the same order share one sort. */
final class Windows {
  private final Binding binding;
  private final Map<String, WindowDefinition> named = new HashMap<>();
  private final Map<List<Ordering>, Map<Expression, Ref>> byOrder = new LinkedHashMap<>();

  Windows(Binding binding, @Nullable List<WindowDefinition> definitions) {
    this.binding = binding;
    if (definitions != null) {
      definitions.forEach(each -> named.put(Binding.key(each.getWindowName()), each));
    }
  }

  boolean gives(String column) {
    return byOrder.values().stream()
        .flatMap(each -> each.values().stream())
        .anyMatch(each -> each.name().equals(column));
  }

  /** Returns the column that stands for a call with OVER. */
  Expression bind(
      AnalyticExpression call,
      String name,
      List<Expression> operands,
      boolean ignoreNulls,
      Scalars scalars) {
    WindowDefinition definition =
        call.getWindowName() == null ? call.getWindowDefinition() : named(call.getWindowName());
    if (call.getFuncOrderBy() != null) {
      throw binding.refuse("ORDER BY inside a window function's arguments");
    }
    List<?> keys = definition.getPartitionExpressionList();
    WindowDefinition base = definition;
    if (keys != null
        && keys.size() == 1
        && keys.get(0) instanceof net.sf.jsqlparser.expression.Function mark
        && mark.getName().equals("window_named")) {
      // The parser has no window that builds on another, and is given this in its place.
      base = named(String.valueOf(mark.getParameters()));
      keys = base.getPartitionExpressionList();
      if (base.getWindowElement() != null
          || (base.getOrderByElements() != null && definition.getOrderByElements() != null)) {
        throw new QuireException("A window can add only an order or a frame to one that has none");
      }
    }
    Window window =
        new Window(
            scalars,
            keys == null
                ? List.of()
                : keys.stream().flatMap(key -> scalars.row(key).stream()).toList(),
            scalars.order(
                (definition.getOrderByElements() == null ? base : definition).getOrderByElements()),
            definition.getWindowElement());
    Expression value;
    if (WindowCalls.ALL.has(name) && Functions.user(name).isEmpty()) {
      if (call.isDistinct() || call.getFilterExpression() != null) {
        throw binding.refuse("DISTINCT or FILTER for " + name);
      }
      value =
          WindowCalls.ALL
              .get(name, operands.size())
              .apply(new WindowCalls.Use(window, operands, ignoreNulls));
    } else {
      if (ignoreNulls && !name.equals("first") && !name.equals("last")) {
        throw binding.refuse("IGNORE NULLS for " + name);
      }
      Expression filter =
          call.getFilterExpression() == null
              ? Ops.TRUE
              : scalars.condition(call.getFilterExpression());
      if (ignoreNulls && !operands.isEmpty()) {
        filter = Ops.call("and", filter, Ops.call("isNotNull", operands.get(0)));
      }
      value = AggregateCalls.bind(name, operands, call.isDistinct(), filter, window);
    }
    DataType type = value.type();
    return byOrder
        .computeIfAbsent(window.sorting(), any -> new LinkedHashMap<>())
        .computeIfAbsent(value, any -> binding.fresh(name, type));
  }

  private WindowDefinition named(String name) {
    WindowDefinition definition = named.get(Binding.key(name));
    if (definition == null) {
      throw binding.unknown(SqlError.Kind.INVALID, "window", name, named.keySet());
    }
    return definition;
  }

  /** Windows of no order come first, so that they see the rows as they came. */
  void apply(QueryDraft rows) {
    byOrder.entrySet().stream()
        .sorted(Comparator.comparing(entry -> !entry.getKey().isEmpty()))
        .forEach(
            entry -> {
              rows.sort(entry.getKey());
              rows.define(
                  entry.getValue().entrySet().stream()
                      .map(each -> Ops.output(each.getValue(), each.getKey()))
                      .toList());
            });
  }
}
