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
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.AnyType;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.IsUnknownExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.expression.operators.relational.SimilarToExpression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/** Binds the expressions of one clause. */
final class Scalars {
  private static final Map<String, String> COMPARISONS =
      Map.of("=", "eq", "<>", "ne", "!=", "ne", "<", "lt", "<=", "le", ">", "gt", ">=", "ge");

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
      return binary(binary);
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
    return test(node)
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

  private Expression binary(BinaryExpression node) {
    Object left = node.getLeftExpression();
    Object right = node.getRightExpression();
    String symbol = node.getStringExpression();
    if (node instanceof ComparisonOperator && COMPARISONS.containsKey(symbol)) {
      String function = COMPARISONS.get(symbol);
      if (right instanceof net.sf.jsqlparser.expression.Function call
          && call.getName().matches("(?i)any|some|all")
          && call.getParameters() != null
          && call.getParameters().size() == 1) {
        binding.allow(call);
        return ListCalls.quantified(
            function,
            bind(left),
            call.getName().equalsIgnoreCase("all"),
            bind((Object) call.getParameters().get(0)));
      }
      return right instanceof AnyComparisonExpression any
          ? subqueries.quantified(
              row(left), function, any.getAnyType() == AnyType.ALL, any.getSelect())
          : compare(function, row(left), row(right));
    }
    if (node instanceof IsDistinctExpression test) {
      return negated(!test.isNot(), Ops.compare("notDistinct", bind(left), bind(right)));
    }
    return match(node, Ops.as(bind(left), DataType.STRING), Ops.as(bind(right), DataType.STRING));
  }

  /** Within a row a null is a value like any other, and the greatest. */
  private static Expression compare(String function, List<Expression> a, List<Expression> b) {
    if (a.size() == 1 || a.size() != b.size()) {
      return Subqueries.compare(function, a, b);
    }
    Expression result = Ops.call(function, Ops.TRUE, Ops.TRUE);
    for (int i = a.size() - 1; i >= 0; i--) {
      Expression same = Ops.compare("notDistinct", a.get(i), b.get(i));
      Expression ofNulls =
          Ops.call(function, Ops.call("isNull", a.get(i)), Ops.call("isNull", b.get(i)));
      result =
          function.equals("eq")
              ? Ops.call("and", same, result)
              : Ops.when(
                  same,
                  result,
                  Ops.call("coalesce", Ops.compare(function, a.get(i), b.get(i)), ofNulls));
    }
    return result;
  }

  private Expression match(BinaryExpression node, Expression text, Expression pattern) {
    if (node instanceof LikeExpression like) {
      Expression escape = like.getEscape() == null ? Ops.of("") : bind(like.getEscape());
      return negated(
          like.isNot(),
          switch (like.getLikeKeyWord()) {
            case LIKE -> TextCalls.like(text, pattern, escape);
            case ILIKE ->
                TextCalls.like(Ops.call("lower", text), Ops.call("lower", pattern), escape);
            case SIMILAR_TO -> TextCalls.regex("matches", text, pattern, "");
            default -> throw binding.refuse(like.getLikeKeyWord().name());
          });
    }
    String symbol = node.getStringExpression();
    if (node instanceof SimilarToExpression || symbol.equals("~") || symbol.equals("!~")) {
      return negated(
          node instanceof SimilarToExpression similar ? similar.isNot() : symbol.equals("!~"),
          TextCalls.regex("matches", text, pattern, ""));
    }
    throw binding.refuse("The operator " + symbol);
  }

  private Optional<Expression> test(Object node) {
    Expression result = null;
    if (node instanceof NotExpression not) {
      result = Ops.not(condition(not.getExpression()));
    } else if (node instanceof IsNullExpression test) {
      boolean not = test.isNot() || test.isUseNotNull();
      result = Ops.call(not ? "isNotNull" : "isNull", bind(test.getLeftExpression()));
    } else if (node instanceof IsUnknownExpression test) {
      result = Ops.call(test.isNot() ? "isNotNull" : "isNull", condition(test.getLeftExpression()));
    } else if (node instanceof IsBooleanExpression test) {
      Expression value = negated(!test.isTrue(), condition(test.getLeftExpression()));
      result = negated(test.isNot(), Ops.call("coalesce", value, Ops.FALSE));
    } else if (node instanceof Between test) {
      Expression value = bind(test.getLeftExpression());
      Expression above = Ops.compare("ge", value, bind(test.getBetweenExpressionStart()));
      Expression below = Ops.compare("le", value, bind(test.getBetweenExpressionEnd()));
      result = negated(test.isNot(), Ops.call("and", above, below));
    } else if (node instanceof ExistsExpression test) {
      result = negated(test.isNot(), subqueries.exists(test.getRightExpression()));
    } else if (node instanceof InExpression test) {
      result = negated(test.isNot(), in(row(test.getLeftExpression()), test.getRightExpression()));
    }
    return Optional.ofNullable(result);
  }

  private static Expression negated(boolean not, Expression condition) {
    return not ? Ops.not(condition) : condition;
  }

  private Expression in(List<Expression> row, Object right) {
    if (right instanceof Select query) {
      return subqueries.quantified(row, "eq", false, query);
    }
    if (!(right instanceof ParenthesedExpressionList<?> list)) {
      Expression elements = bind(right);
      if (row.size() > 1 || !Types.isList(elements.type())) {
        throw binding.refuse("IN without parentheses, before what is not a list,");
      }
      return ListCalls.contains(elements, row.get(0));
    }
    Expression value = row.get(0);
    List<Object> constants = new ArrayList<>();
    List<Expression> tests = new ArrayList<>();
    for (Object item : list) {
      List<Expression> other = row(item);
      Expression adapted = Ops.comparable(other.get(0), value);
      boolean alike =
          adapted.type().equals(value.type())
              || (Types.isExact(adapted.type()) && Types.isExact(value.type()))
              || (value.type().isFloating() && Types.isExact(adapted.type()));
      if (row.size() + other.size() == 2
          && alike
          && !Ops.isLoose(value)
          && (value.type().isFloating() ? Ops.cast(adapted, value.type()) : adapted)
              instanceof Literal literal
          && literal.constant().value() != null) {
        constants.add(literal.constant().value());
      } else {
        tests.add(compare("eq", row, other));
      }
    }
    if (!constants.isEmpty()) {
      tests.add(0, Ops.call("in", List.of(value), constants));
    }
    return Ops.join("or", tests);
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
