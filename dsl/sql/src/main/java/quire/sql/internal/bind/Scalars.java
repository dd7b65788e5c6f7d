package quire.sql.internal.bind;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.plan.Expression;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/** Binds the expressions of one clause. */
final class Scalars {
  /**
   * What a clause may use besides columns.
   *
   * @param name what errors call it
   * @param aliases the expressions of the select list by their names
   * @param usable says which columns are preferred to an alias of the same name
   */
  record Clause(
      String name,
      Map<String, Object> aliases,
      Predicate<Expression> usable,
      @Nullable GroupClause grouping,
      @Nullable Windows windows,
      @Nullable Unnests unnests) {
    Clause(
        String name,
        Map<String, Object> aliases,
        Predicate<Expression> usable,
        @Nullable GroupClause grouping,
        @Nullable Windows windows) {
      this(name, aliases, usable, grouping, windows, null);
    }

    /** A clause of single rows. */
    static Clause plain(String name) {
      return new Clause(name, Map.of(), column -> true, null, null);
    }

    Clause ofRows(String other) {
      return new Clause(other, aliases, column -> true, null, null);
    }
  }

  final Binding binding;
  final Namespace scope;
  final Clause clause;
  final Subqueries subqueries;
  private final Map<String, Optional<Expression>> aliased = new HashMap<>();
  private Map<String, Expression> parameters = Map.of();

  Scalars(Binding binding, Namespace scope, Clause clause, Subqueries subqueries) {
    this.binding = binding;
    this.scope = scope;
    this.clause = clause;
    this.subqueries = subqueries;
  }

  Scalars(Binding binding, Namespace scope, Clause clause) {
    this(binding, scope, clause, new Subqueries(binding, scope));
  }

  /** Returns an expression without the parentheses around it. */
  static Object bare(Object written) {
    Object node = written;
    while (node instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
      node = list.get(0);
    }
    return node;
  }

  /** Returns the operands of a chain of AND, or of OR, however long. */
  static List<Object> chain(Object written, Class<? extends BinaryExpression> operator) {
    List<Object> operands = new ArrayList<>();
    for (Deque<Object> pending = new ArrayDeque<>(List.of(written)); !pending.isEmpty(); ) {
      Object next = bare(pending.pop());
      if (operator.isInstance(next)) {
        pending.push(operator.cast(next).getRightExpression());
        pending.push(operator.cast(next).getLeftExpression());
      } else {
        operands.add(next);
      }
    }
    return operands;
  }

  Expression bind(Object written) {
    Object node = bare(written);
    if (node instanceof ExpressionList) {
      throw binding.refuse("A row or a list as a value");
    }
    return binding.at(node, () -> node(node));
  }

  /** Binds the body of a lambda, whose parameters hide all other names. */
  Expression bind(Object body, Map<String, Expression> own) {
    Map<String, Expression> outer = parameters;
    parameters = new HashMap<>(outer);
    parameters.putAll(own);
    try {
      return bind(body);
    } finally {
      parameters = outer;
    }
  }

  List<Expression> bind(List<?> written) {
    return written.stream().map(node -> bind((Object) node)).toList();
  }

  /** Binds a value, or the values of a row in parentheses. */
  List<Expression> row(Object written) {
    return bare(written) instanceof ParenthesedExpressionList<?> list
        ? bind((List<?>) list)
        : List.of(bind(written));
  }

  Expression condition(Object written) {
    return Ops.truth(bind(written));
  }

  List<Ordering> order(@Nullable List<OrderByElement> written) {
    return Objects.requireNonNullElse(written, List.<OrderByElement>of()).stream()
        .map(key -> binding.at(key, () -> Ordering.of(key, bind(key.getExpression()))))
        .toList();
  }

  private Expression node(Object node) {
    if (node instanceof Column column) {
      Expression value = column(column);
      if (clause.grouping != null) {
        binding.mention(value, column);
      }
      return value;
    }
    if (node instanceof AndExpression || node instanceof OrExpression) {
      return Ops.join(
          node instanceof AndExpression ? "and" : "or",
          chain(node, ((BinaryExpression) node).getClass()).stream().map(this::condition).toList());
    }
    if (Operators.isChain(node) || node instanceof SignedExpression) {
      return Operators.value(Operators.bind(this, node));
    }
    Optional<Interval> interval = Interval.of(this, node);
    if (interval.isPresent()) {
      return interval.get().value();
    }
    if (node instanceof BinaryExpression binary) {
      return new Predicates(this).binary(binary);
    }
    if (node instanceof Select query) {
      return subqueries.value(query);
    }
    if (node instanceof CaseExpression choice) {
      return choice(choice);
    }
    if (node instanceof CastExpression cast) {
      Expression value = bind(cast.getLeftExpression());
      String name = Parsed.unquote(cast.getColDataType().toString());
      if (name.equalsIgnoreCase("json")) {
        return value.type().equals(DataType.STRING)
            ? StructCalls.at(value, Ops.of("$"), false)
            : StructCalls.json(value);
      }
      DataType type = TypeNames.parse(name);
      return "try_cast".equalsIgnoreCase(cast.keyword) && !Ops.isUntyped(value)
          ? Ops.call("tryConvert", List.of(value), type)
          : Ops.cast(value, type);
    }
    return new Predicates(this)
        .test(node)
        .or(() -> new Calls(this).bind(node))
        .orElseGet(() -> Literals.bind(binding, node));
  }

  Optional<Slot> slot(Column column) {
    return scope
        .chain()
        .flatMap(each -> each.own(table(column), Binding.key(column.getColumnName())).stream())
        .findFirst();
  }

  private static String table(Column column) {
    return column.getTable() == null || column.getTable().getName() == null
        ? ""
        : Binding.key(column.getTable().getName());
  }

  private Optional<Expression> column(String table, String name) {
    if (table.isEmpty() && parameters.containsKey(name)) {
      return Optional.of(parameters.get(name));
    }
    return scope
        .own(table, name)
        .map(Slot::value)
        .filter(clause.usable)
        .or(() -> table.isEmpty() ? alias(name) : Optional.empty())
        .or(
            () ->
                scope
                    .chain()
                    .flatMap(each -> each.own(table, name).stream())
                    .findFirst()
                    .map(Slot::value));
  }

  /** Returns the column that the first one or two of some names stand for, and of it the fields. */
  Optional<Expression> path(List<String> names) {
    for (int used = Math.min(2, names.size()); used > 0; used--) {
      String table = used == 2 ? Binding.key(names.get(0)) : "";
      Optional<Expression> value =
          parameters.containsKey(table)
              ? Optional.empty()
              : column(table, Binding.key(names.get(used - 1)));
      if (value.isPresent() && (used == names.size() || value.get().type().isNested())) {
        for (String name : names.subList(used, names.size())) {
          value = value.map(struct -> StructCalls.extract(struct, Ops.of(Parsed.unquote(name))));
        }
        return value;
      }
    }
    return Optional.empty();
  }

  /** Returns the names before a dot, from the left. */
  static List<String> qualifiers(@Nullable Table table) {
    List<String> names = new ArrayList<>();
    if (table != null && table.getName() != null) {
      table.getNameParts().forEach(part -> names.add(0, part == null ? "" : part));
    }
    return names;
  }

  /** Returns the row of a table as a struct. */
  private Optional<Expression> rowOf(String table) {
    List<Slot> slots = scope.slots().stream().filter(slot -> slot.table().equals(table)).toList();
    return slots.isEmpty()
        ? Optional.empty()
        : Optional.of(StructCalls.of(slots.stream().map(Slot::name).toList(), Slot.values(slots)));
  }

  private Expression column(Column column) {
    String table = table(column);
    String name = Binding.key(column.getColumnName());
    return path(Ops.concat(qualifiers(column.getTable()), List.of(column.getColumnName())))
        .or(() -> table.isEmpty() ? rowOf(name) : column(table, name))
        .orElseThrow(
            () -> {
              Stream<String> known =
                  scope
                      .chain()
                      .flatMap(each -> each.slots().stream())
                      .map(slot -> (table.isEmpty() ? "" : slot.table() + ".") + slot.name());
              return binding.unknown(
                  SqlError.Kind.UNKNOWN_COLUMN,
                  "column",
                  (table.isEmpty() ? "" : table + ".") + Parsed.unquote(column.getColumnName()),
                  known.toList());
            });
  }

  /** While an alias is being bound it stands for nothing, so that none can lead back to itself. */
  private Optional<Expression> alias(String name) {
    if (clause.aliases.containsKey(name) && aliased.putIfAbsent(name, Optional.empty()) == null) {
      aliased.put(name, Optional.of(bind(clause.aliases.get(name))));
    }
    return aliased.getOrDefault(name, Optional.empty());
  }

  private Expression choice(CaseExpression node) {
    Expression subject =
        node.getSwitchExpression() == null ? null : bind(node.getSwitchExpression());
    List<Expression> conditions = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (WhenClause branch : node.getWhenClauses()) {
      conditions.add(
          subject == null
              ? condition(branch.getWhenExpression())
              : Ops.compare("eq", subject, bind(branch.getWhenExpression())));
      values.add(bind(branch.getThenExpression()));
    }
    values.add(node.getElseExpression() == null ? Ops.NULL : bind(node.getElseExpression()));
    List<Expression> operands = new ArrayList<>();
    Iterator<Expression> unified = Ops.unify(values).iterator();
    conditions.forEach(condition -> Collections.addAll(operands, condition, unified.next()));
    operands.add(unified.next());
    return Ops.call("when", operands);
  }
}
