package quire.sql.internal.bind;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.statement.select.Select;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.exec.Executor;
import quire.core.internal.function.scalar.SqlKernels;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Subquery;
import quire.core.internal.plan.Verbs;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The subqueries of one clause. One that is a single value and not correlated becomes a constant,
 * computed on first use. Any other becomes a column, and a join that is yet to give it.
 */
final class Subqueries {
  private static final Map<String, String> OPPOSITES =
      Map.of("eq", "ne", "ne", "eq", "lt", "ge", "ge", "lt", "gt", "le", "le", "gt");

  private final Binding binding;
  private final Namespace scope;
  private final List<Consumer<QueryDraft>> joins = new ArrayList<>();
  private final List<Expression> read = new ArrayList<>();
  private final Set<String> given = new HashSet<>();
  private boolean skipping;
  private boolean met;

  Subqueries(Binding binding, Namespace scope) {
    this.binding = binding;
    this.scope = scope;
  }

  /** Makes this only note whether there are subqueries, which then all stand for NULL. */
  Subqueries skipped() {
    skipping = true;
    return this;
  }

  boolean wereMet() {
    return met;
  }

  boolean needJoins() {
    return !joins.isEmpty();
  }

  /** Returns the columns of the clause's own scope that the joins read. */
  List<String> columnsRead() {
    Set<String> own = Expressions.columns(Slot.values(scope.slots()));
    return Expressions.columns(read).stream().filter(own::contains).toList();
  }

  /** Returns whether a column stands for a subquery. */
  boolean gives(String column) {
    return given.contains(column);
  }

  /** Gives rows the columns that the subqueries so far stand for. */
  void join(QueryDraft rows) {
    joins.forEach(join -> join.accept(rows));
    joins.clear();
  }

  /** Compares two values, or two rows from the left. */
  static Expression compare(String function, List<Expression> a, List<Expression> b) {
    if (a.size() != b.size() || a.isEmpty()) {
      throw new QuireException("Cannot compare " + a.size() + " values with " + b.size());
    }
    int last = a.size() - 1;
    Expression result = Ops.compare(function, a.get(last), b.get(last));
    for (int i = last - 1; i >= 0; i--) {
      Expression equal = Ops.compare("eq", a.get(i), b.get(i));
      result =
          switch (function) {
            case "eq" -> Ops.call("and", equal, result);
            case "ne" -> Ops.call("or", Ops.not(equal), result);
            default -> Ops.when(equal, result, Ops.compare(function, a.get(i), b.get(i)));
          };
    }
    return result;
  }

  Expression value(Select written) {
    if (skip()) {
      return Ops.NULL;
    }
    Relation relation = new Queries(binding).value(written, scope);
    if (relation.slots().size() != 1) {
      throw new QuireException(
          "A subquery that is used as a value has one column, not " + relation.slots().size());
    }
    Expression value = relation.slots().get(0).value();
    if (!relation.isCorrelated()) {
      return constant(relation);
    }
    read.addAll(relation.links());
    if (relation.single() && value instanceof Ref column) {
      given.add(column.name());
      joins.add(rows -> rows.join(JoinNode.Kind.LEFT, relation, List.of()));
      return value;
    }
    QueryDraft each = new QueryDraft(binding, scope, relation);
    Ref first = column(value.type());
    Ref count = column(DataType.LONG);
    each.aggregate(
        List.of(),
        List.of(Ops.output(first, Ops.call("first", value)), Ops.output(count, Ops.call("count"))));
    joins.add(rows -> rows.join(JoinNode.Kind.LEFT, each.relation(List.of()), List.of()));
    return Ops.call("only", first, count);
  }

  Expression exists(Object written) {
    return skip() ? Ops.truth(Ops.NULL) : exists(bind(written), List.of());
  }

  /** Returns whether a comparison holds with any of a subquery's rows, or with all. */
  Expression quantified(List<Expression> row, String function, boolean all, Select written) {
    if (skip()) {
      return Ops.truth(Ops.NULL);
    }
    if (all) {
      return Ops.not(quantified(row, requireNonNull(OPPOSITES.get(function)), false, written));
    }
    Relation relation = shared(written);
    List<Expression> values = Slot.values(relation.slots());
    Expression test = compare(function, row, values);
    boolean simple = !relation.isCorrelated() && row.size() == 1;
    Expression found =
        simple && !function.equals("eq")
            ? Ops.call(
                "or",
                Ops.compare(function, row.get(0), summary(relation, "min", values)),
                Ops.compare(function, row.get(0), summary(relation, "max", values)))
            : exists(relation, List.of(test));
    Expression unknown =
        simple ? unknown(row.get(0), relation) : exists(relation.copy(binding), row, function);
    return Ops.call("when", found, Ops.TRUE, unknown, Ops.truth(Ops.NULL), Ops.FALSE);
  }

  /**
   * Takes a conjunct that is EXISTS or IN, or their negation, as a semi or an anti join, and
   * returns what remains to be tested.
   */
  Expression conjunct(Object written, Scalars scalars) {
    boolean negated = false;
    Object node = Scalars.bare(written);
    for (; node instanceof NotExpression not; node = Scalars.bare(not.getExpression())) {
      negated = !negated;
    }
    boolean flipped = negated;
    if (node instanceof ExistsExpression test && !skipping) {
      return binding.at(
          test, () -> keep(bind(test.getRightExpression()), flipped == test.isNot(), List.of()));
    }
    if (node instanceof InExpression test
        && test.getRightExpression() instanceof Select query
        && !skipping) {
      return binding.at(
          test, () -> in(scalars.row(test.getLeftExpression()), query, flipped == test.isNot()));
    }
    return scalars.condition(written);
  }

  private Expression in(List<Expression> row, Select query, boolean wanted) {
    Relation relation = wanted ? bind(query) : shared(query);
    Expression equal = compare("eq", row, Slot.values(relation.slots()));
    if (wanted) {
      return keep(relation, true, List.of(equal));
    }
    if (!relation.isCorrelated() && row.size() == 1) {
      keep(relation, false, List.of(equal));
      return Ops.not(unknown(row.get(0), relation));
    }
    return keep(relation, false, List.of(Ops.call("coalesce", equal, Ops.TRUE)));
  }

  private Expression keep(Relation relation, boolean matched, List<Expression> conditions) {
    if (!relation.isCorrelated() && conditions.isEmpty()) {
      return Ops.call("eq", exists(relation, conditions), Ops.of(matched));
    }
    joins.add(
        rows -> rows.join(matched ? JoinNode.Kind.SEMI : JoinNode.Kind.ANTI, relation, conditions));
    return Ops.TRUE;
  }

  private boolean skip() {
    met = true;
    return skipping;
  }

  private Relation bind(Object written) {
    if (!(Scalars.bare(written) instanceof Select query)) {
      throw new QuireException("A subquery is needed here");
    }
    return new Queries(binding).bind(query, scope);
  }

  /** Binds a subquery that is read more than once, and is to be computed once. */
  private Relation shared(Select written) {
    Relation relation = bind(written).shareable(binding);
    relation.query().markRead();
    return relation;
  }

  private Ref column(DataType type) {
    Ref column = binding.fresh("subquery", type);
    given.add(column.name());
    return column;
  }

  /** Returns whether a comparison with some row is unknown. */
  private Expression exists(Relation relation, List<Expression> row, String function) {
    return exists(
        relation,
        List.of(Ops.call("isNull", compare(function, row, Slot.values(relation.slots())))));
  }

  private Expression exists(Relation relation, List<Expression> conditions) {
    if (!relation.isCorrelated() && conditions.isEmpty()) {
      QueryDraft first = new QueryDraft(binding, scope, relation);
      first.slice(0, 1);
      return Ops.call("gt", summary(first.relation(List.of()), "count", List.of()), Ops.of(0));
    }
    Ref mark = column(DataType.BOOL);
    read.addAll(Ops.concat(relation.links(), conditions));
    joins.add(rows -> rows.mark(mark, relation, conditions));
    return mark;
  }

  /** Returns whether comparing a value with a column meets a null on either side. */
  private Expression unknown(Expression value, Relation relation) {
    Expression rows = summary(relation, "count", List.of());
    return Ops.call(
        "or",
        Ops.call("gt", rows, summary(relation, "count", Slot.values(relation.slots()))),
        Ops.call("and", Ops.call("isNull", value), Ops.call("gt", rows, Ops.of(0))));
  }

  private Expression summary(Relation relation, String function, List<Expression> operands) {
    Expression call = Ops.call(function, operands);
    return constant(
        Verbs.aggregate(relation.query(), List.of(), List.of(Output.of(function, call))));
  }

  private static Expression constant(Relation relation) {
    return constant(relation.result());
  }

  private static Expression constant(Query query) {
    DataType type = query.heading().outputs().get(0).value().type();
    Once<Vector> value =
        new Once<>(
            () -> {
              Table table = Executor.table(query);
              int rows = table.extent().atMost(2);
              if (rows > 1) {
                throw SqlKernels.severalRows();
              }
              return new Constant(type, rows == 0 ? null : table.column(0).get(0));
            });
    return Call.of("subquery", List.of(), List.of(type, new Subquery(query, value)));
  }
}
