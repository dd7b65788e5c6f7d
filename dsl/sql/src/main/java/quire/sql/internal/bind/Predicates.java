package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.AnyType;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.IsUnknownExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.expression.operators.relational.SimilarToExpression;
import net.sf.jsqlparser.statement.select.Select;
import quire.core.DataType;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;

/** Binds comparisons, patterns, and the tests IS, IN, BETWEEN and EXISTS. */
record Predicates(Scalars scalars) {
  private static final Map<String, String> COMPARISONS =
      Map.of("=", "eq", "<>", "ne", "!=", "ne", "<", "lt", "<=", "le", ">", "gt", ">=", "ge");

  Expression binary(BinaryExpression node) {
    Object left = node.getLeftExpression();
    Object right = node.getRightExpression();
    String symbol = node.getStringExpression();
    if (node instanceof ComparisonOperator && COMPARISONS.containsKey(symbol)) {
      String function = COMPARISONS.get(symbol);
      if (right instanceof net.sf.jsqlparser.expression.Function call
          && call.getName().matches("(?i)any|some|all")
          && call.getParameters() != null
          && call.getParameters().size() == 1) {
        scalars.binding.allow(call);
        return ListCalls.quantified(
            function,
            scalars.bind(left),
            call.getName().equalsIgnoreCase("all"),
            scalars.bind((Object) call.getParameters().get(0)));
      }
      return right instanceof AnyComparisonExpression any
          ? scalars.subqueries.quantified(
              scalars.row(left), function, any.getAnyType() == AnyType.ALL, any.getSelect())
          : compare(function, scalars.row(left), scalars.row(right));
    }
    if (node instanceof IsDistinctExpression test) {
      return negated(
          !test.isNot(), Ops.compare("notDistinct", scalars.bind(left), scalars.bind(right)));
    }
    return match(
        node,
        Ops.as(scalars.bind(left), DataType.STRING),
        Ops.as(scalars.bind(right), DataType.STRING));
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
      Expression escape = like.getEscape() == null ? Ops.of("") : scalars.bind(like.getEscape());
      return negated(
          like.isNot(),
          switch (like.getLikeKeyWord()) {
            case LIKE -> TextCalls.like(text, pattern, escape);
            case ILIKE ->
                TextCalls.like(Ops.call("lower", text), Ops.call("lower", pattern), escape);
            case SIMILAR_TO -> TextCalls.regex("matches", text, pattern, "");
            default -> throw scalars.binding.refuse(like.getLikeKeyWord().name());
          });
    }
    String symbol = node.getStringExpression();
    if (node instanceof SimilarToExpression || symbol.equals("~") || symbol.equals("!~")) {
      return negated(
          node instanceof SimilarToExpression similar ? similar.isNot() : symbol.equals("!~"),
          TextCalls.regex("matches", text, pattern, ""));
    }
    throw scalars.binding.refuse("The operator " + symbol);
  }

  Optional<Expression> test(Object node) {
    Expression result = null;
    if (node instanceof NotExpression not) {
      result = Ops.not(scalars.condition(not.getExpression()));
    } else if (node instanceof IsNullExpression test) {
      boolean not = test.isNot() || test.isUseNotNull();
      result = Ops.call(not ? "isNotNull" : "isNull", scalars.bind(test.getLeftExpression()));
    } else if (node instanceof IsUnknownExpression test) {
      result =
          Ops.call(
              test.isNot() ? "isNotNull" : "isNull", scalars.condition(test.getLeftExpression()));
    } else if (node instanceof IsBooleanExpression test) {
      Expression value = negated(!test.isTrue(), scalars.condition(test.getLeftExpression()));
      result = negated(test.isNot(), Ops.call("coalesce", value, Ops.FALSE));
    } else if (node instanceof Between test) {
      Expression value = scalars.bind(test.getLeftExpression());
      Expression above = Ops.compare("ge", value, scalars.bind(test.getBetweenExpressionStart()));
      Expression below = Ops.compare("le", value, scalars.bind(test.getBetweenExpressionEnd()));
      result = negated(test.isNot(), Ops.call("and", above, below));
    } else if (node instanceof ExistsExpression test) {
      result = negated(test.isNot(), scalars.subqueries.exists(test.getRightExpression()));
    } else if (node instanceof InExpression test) {
      result =
          negated(
              test.isNot(), in(scalars.row(test.getLeftExpression()), test.getRightExpression()));
    }
    return Optional.ofNullable(result);
  }

  private static Expression negated(boolean not, Expression condition) {
    return not ? Ops.not(condition) : condition;
  }

  private Expression in(List<Expression> row, Object right) {
    if (right instanceof Select query) {
      return scalars.subqueries.quantified(row, "eq", false, query);
    }
    if (!(right instanceof ParenthesedExpressionList<?> list)) {
      Expression elements = scalars.bind(right);
      if (row.size() > 1 || !elements.type().isList()) {
        throw scalars.binding.refuse("IN without parentheses, before what is not a list,");
      }
      return ListCalls.contains(elements, row.get(0));
    }
    Expression value = row.get(0);
    List<Object> constants = new ArrayList<>();
    List<Expression> tests = new ArrayList<>();
    for (Object item : list) {
      List<Expression> other = scalars.row(item);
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
}
