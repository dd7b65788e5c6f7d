package quire.core.internal.optimize;

import java.time.temporal.TemporalAmount;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.operator.window.Measure;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.InOrder;
import quire.core.internal.plan.Inequality;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.NumberNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;

/** Writes a plan as text: a line for each node, with its inputs indented beneath it. */
public final class PlanText {
  private static final int WIDEST = 300;
  private static final int DEEPEST_INDENT = 100;
  private static final Map<String, String> INFIX =
      Map.ofEntries(
          Map.entry("eq", "="),
          Map.entry("ne", "<>"),
          Map.entry("lt", "<"),
          Map.entry("le", "<="),
          Map.entry("gt", ">"),
          Map.entry("ge", ">="),
          Map.entry("and", "and"),
          Map.entry("or", "or"),
          Map.entry("plus", "+"),
          Map.entry("minus", "-"),
          Map.entry("times", "*"),
          Map.entry("div", "/"));

  /** A node, in words, and how far it is from the top of the plan. */
  public record Line(Plan node, String operator, int depth) {
    public String text() {
      return "  ".repeat(Math.min(DEEPEST_INDENT, depth)) + operator;
    }
  }

  private PlanText() {}

  /**
   * Returns the lines of a plan. What stands in it twice is written out once.
   *
   * @param origins gives the plan to show beneath a source for a query that it comes from, if any
   */
  public static List<Line> lines(Plan plan, Function<Query, Optional<Plan>> origins) {
    record Pending(Plan node, int depth) {}
    List<Line> lines = new ArrayList<>();
    Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(plan, 0)));
        !pending.isEmpty(); ) {
      Pending next = pending.pop();
      Plan node = next.node;
      lines.add(new Line(node, cut(describe(node)), next.depth));
      List<Plan> inputs = new ArrayList<>(node.inputs());
      if (node instanceof JoinNode join && join.kind() == JoinNode.Kind.PASSED) {
        inputs.remove(1);
      } else if (node instanceof SourceNode source) {
        source.origins().stream()
            .filter(seen::add)
            .forEach(origin -> origins.apply(origin).ifPresent(inputs::add));
      }
      for (int i = inputs.size() - 1; i >= 0; i--) {
        pending.push(new Pending(inputs.get(i), next.depth + 1));
      }
    }
    return lines;
  }

  private static String describe(Plan node) {
    if (node instanceof SourceNode source) {
      return source.label() + " " + Names.list(source.heading().schema().names());
    }
    if (node instanceof ProjectNode) {
      return "Project " + outputs(node.heading().outputs());
    }
    if (node instanceof FilterNode filter) {
      return "Filter " + list(filter.conditions(), " and ", filter.conditions().size() > 1);
    }
    if (node instanceof JoinNode join) {
      return describe(join);
    }
    if (node instanceof AggregateNode aggregate) {
      return "Aggregate "
          + outputs(aggregate.outputs())
          + (aggregate.keys().isEmpty() ? "" : " by " + list(aggregate.keys(), ", ", false));
    }
    if (node instanceof SortNode sort) {
      return (sort.limit() == SortNode.ALL ? "Sort" : "Top " + sort.limit())
          + " by "
          + IntStream.range(0, sort.keys().size())
              .mapToObj(
                  i ->
                      list(sort.keys().subList(i, i + 1), "", false)
                          + (sort.descending().get(i) ? " desc" : ""))
              .collect(Collectors.joining(", "));
    }
    if (node instanceof LimitNode limit) {
      return "Limit " + limit.count();
    }
    if (node instanceof NumberNode number) {
      return "Number rows as " + number.name();
    }
    return node instanceof RestoreNode restore
        ? "Restore order by " + String.join(", ", restore.numbers())
        : "Combine";
  }

  private static String describe(JoinNode join) {
    if (join.kind() == JoinNode.Kind.PASSED) {
      return "Keep "
          + list(join.leftKeys(), ", ", false)
          + " among the keys "
          + list(join.rightKeys(), ", ", false);
    }
    return "Join "
        + join.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')
        + (Inequality.of(join, join.conditions()).isEmpty() ? " on " : " by range on ")
        + Stream.concat(
                IntStream.range(0, join.leftKeys().size())
                    .mapToObj(
                        i ->
                            list(
                                List.of(join.leftKeys().get(i), join.rightKeys().get(i)),
                                " = ",
                                true)),
                join.conditions().stream().map(condition -> list(List.of(condition), "", true)))
            .reduce((a, b) -> a + " and " + b)
            .orElse("all rows");
  }

  private static String outputs(List<Output> outputs) {
    return outputs.stream()
        .limit(WIDEST)
        .map(
            output ->
                output.value() instanceof Ref column && column.name().equals(output.name())
                    ? output.name()
                    : output.name() + " = " + list(List.of(output.value()), "", false))
        .collect(Collectors.joining(", "));
  }

  private static String list(List<Expression> expressions, String separator, boolean nested) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < expressions.size() && out.length() <= WIDEST; i++) {
      write(
          expressions.get(i),
          nested && Call.as("or", expressions.get(i)) != null,
          out.append(i == 0 ? "" : separator));
    }
    return out.toString();
  }

  private static void write(Expression value, boolean nested, StringBuilder out) {
    if (out.length() > WIDEST) {
      return;
    }
    if (value instanceof Ref column) {
      out.append(column.name());
    } else if (value instanceof Literal literal) {
      out.append(literal(literal.constant().value()));
    } else if (value instanceof Over window) {
      write(window.call(), true, out);
      out.append(" over (").append(list(window.keys(), ", ", false)).append(')');
    } else if (INFIX.containsKey(((Call) value).name())) {
      write(value.inputs().get(0), true, out.append(nested ? "(" : ""));
      write(
          value.inputs().get(1),
          true,
          out.append(' ').append(INFIX.get(((Call) value).name())).append(' '));
      out.append(nested ? ")" : "");
    } else {
      Call call = (Call) value;
      out.append(call.name()).append('(');
      for (int i = 0; i < call.inputs().size(); i++) {
        write(call.inputs().get(i), false, out.append(i == 0 ? "" : ", "));
      }
      call.options().stream()
          .filter(PlanText::isShown)
          .forEach(option -> out.append(", ").append(literal(option)));
      out.append(')');
    }
  }

  private static boolean isShown(Object option) {
    return option instanceof String
        || option instanceof Number
        || option instanceof Enum<?>
        || option instanceof Measure
        || option instanceof InOrder
        || option instanceof List<?>
        || option instanceof DataType
        || option instanceof Pattern
        || option instanceof TemporalAmount;
  }

  private static String literal(@Nullable Object value) {
    if (value instanceof List<?> values) {
      return Names.list(values.stream().map(PlanText::literal).toList());
    }
    return value instanceof String || value instanceof Pattern
        ? "'" + value + "'"
        : Texts.of(value);
  }

  private static String cut(String text) {
    return (text.length() > WIDEST
            ? text.substring(0, text.offsetByCodePoints(WIDEST, -1)) + "..."
            : text)
        .replace("\n", "\\n");
  }
}
