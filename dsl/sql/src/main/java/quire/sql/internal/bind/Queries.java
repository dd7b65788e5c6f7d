package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PivotQuery;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.TableStatement;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.operator.window.WindowFunction;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Columns;

/** Binds a query of any form, with its WITH, ORDER BY and LIMIT. */
final class Queries {
  private final Binding binding;

  Queries(Binding binding) {
    this.binding = binding;
  }

  Relation bind(Select query, Namespace outer) {
    return bind(query, outer, false);
  }

  /** Binds a query for which no row and a row of null mean the same. */
  Relation value(Select query, Namespace outer) {
    return bind(query, outer, true);
  }

  private Relation bind(Select query, Namespace outer, boolean asValue) {
    if (query.getPivot() != null || query.getUnPivot() != null) {
      throw binding.refuse("PIVOT after a query that is not in FROM");
    }
    return withoutPivot(query, outer, asValue);
  }

  /** Binds a query in FROM, which applies the PIVOT that may follow it. */
  Relation withoutPivot(Select query, Namespace outer, boolean asValue) {
    return binding.at(
        query,
        () -> {
          Namespace scope = new CommonTables(binding).declare(query.getWithItemsList(), outer);
          if (query instanceof PlainSelect select) {
            return new SelectBlock(binding, scope, select).bind(asValue);
          }
          Relation body = body(query, scope, asValue);
          Scalars scalars =
              new Scalars(binding, scope.within(List.of(body)), Scalars.Clause.plain("ORDER BY"));
          QueryDraft rows = new QueryDraft(binding, scope, body);
          List<Ordering> order = order(query, body.slots(), scalars);
          scalars.subqueries.join(rows);
          rows.sort(order);
          slice(query, rows);
          return new Relation(rows.query(), body.slots(), rows.links(), body.single());
        });
  }

  private Relation body(Select query, Namespace scope, boolean asValue) {
    if (query instanceof ParenthesedSelect nested) {
      return bind(nested.getSelect(), scope, asValue);
    }
    if (query instanceof SetOperationList list) {
      return new SetOperations(binding, scope).bind(list.getSelects(), list.getOperations());
    }
    if (query instanceof TableStatement table) {
      return new From(binding).item(table.getTable(), scope);
    }
    return query instanceof PivotQuery pivot
        ? new Pivots(binding, scope).pivot(pivot)
        : values((net.sf.jsqlparser.statement.select.Values) query, scope);
  }

  private Relation values(net.sf.jsqlparser.statement.select.Values values, Namespace scope) {
    List<?> written =
        values.getExpressions() instanceof ParenthesedExpressionList
            ? List.of(values.getExpressions())
            : values.getExpressions();
    Namespace inner = scope.within(List.of());
    List<List<Expression>> rows = new ArrayList<>();
    List<Subqueries> nested = new ArrayList<>();
    for (Object row : written) {
      Scalars scalars = new Scalars(binding, inner, Scalars.Clause.plain("VALUES"));
      rows.add(
          row instanceof ExpressionList<?> list ? scalars.bind((List<?>) list) : scalars.row(row));
      nested.add(scalars.subqueries);
      if (rows.get(rows.size() - 1).size() != rows.get(0).size()) {
        throw new QuireException("The rows of VALUES must have the same number of values");
      }
    }
    List<Field> fields = new ArrayList<>();
    List<Boolean> untyped = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int position = i;
      List<Expression> column = rows.stream().map(row -> row.get(position)).toList();
      fields.add(Field.of("col" + i, Ops.common(column)));
      untyped.add(column.stream().allMatch(Ops::isUntyped));
    }
    List<List<Expression>> typed =
        rows.stream()
            .map(
                row ->
                    IntStream.range(0, row.size())
                        .mapToObj(i -> Ops.cast(row.get(i), fields.get(i).type()))
                        .toList())
            .toList();
    Relation all = table(fields, typed, nested, scope);
    return all.with(
        IntStream.range(0, fields.size())
            .mapToObj(i -> untyped.get(i) ? all.slots().get(i).with(Ops.NULL) : all.slots().get(i))
            .toList());
  }

  private Relation table(
      List<Field> fields, List<List<Expression>> rows, List<Subqueries> nested, Namespace scope) {
    if (rows.stream().flatMap(List::stream).allMatch(Literal.class::isInstance)) {
      List<List<?>> cells =
          rows.stream().<List<?>>map(row -> row.stream().map(Ops::constant).toList()).toList();
      return Relation.of(
          binding, Query.of("Values", Columns.copyOfRows(Schema.of(fields), cells), List.of()));
    }
    List<Relation> parts = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      QueryDraft one = new QueryDraft(binding, scope);
      nested.get(i).join(one);
      Iterator<Expression> cells = one.add(rows.get(i)).iterator();
      parts.add(
          one.relation(
              fields.stream().map(field -> new Slot(field.name(), cells.next())).toList()));
    }
    return new SetOperations(binding, scope).stack(parts);
  }

  /** Binds ORDER BY, in which a number, a bare name or ALL stands for columns of the result. */
  List<Ordering> order(Select query, List<Slot> result, Scalars scalars) {
    List<Ordering> order = new ArrayList<>();
    for (OrderByElement key :
        Objects.requireNonNullElse(query.getOrderByElements(), List.<OrderByElement>of())) {
      binding.allow(key);
      List<Expression> values =
          key.getExpression() instanceof AllValue
              ? Slot.values(result)
              : List.of(term(key.getExpression(), result, scalars));
      values.forEach(value -> order.add(Ordering.of(key, value)));
    }
    return order;
  }

  /** Binds a term of ORDER BY or DISTINCT ON. */
  Expression term(Object written, List<Slot> result, Scalars scalars) {
    if (written instanceof LongValue number) {
      return result.get(position(number, result.size())).value();
    }
    if (Scalars.bare(written) instanceof Column column && column.getTable() == null) {
      binding.allow(column);
      for (Slot slot : result) {
        if (slot.key().equals(Binding.key(column.getColumnName()))) {
          return slot.value();
        }
      }
    }
    return scalars.bind(written);
  }

  /** Returns the index of the column that a number stands for. */
  int position(LongValue number, int columns) {
    return binding.at(
        number,
        () -> {
          if (number.getStringValue().length() > 9
              || number.getValue() < 1
              || number.getValue() > columns) {
            throw new QuireException(
                "There is no column " + number + "; the select list has " + columns);
          }
          return (int) number.getValue() - 1;
        });
  }

  /** Applies LIMIT, FETCH and OFFSET. */
  void slice(Select query, QueryDraft rows) {
    long count = WindowFunction.ENDLESS;
    if (query.getLimit() != null) {
      binding.allow(query.getLimit());
      count = count(query.getLimit().getRowCount(), count);
    }
    if (query.getFetch() != null) {
      String form = String.join(" ", query.getFetch().getFetchParameters());
      if (!form.matches("(?i)ROWS? ONLY") || query.getLimit() != null) {
        throw binding.refuse("FETCH with " + (query.getLimit() == null ? form : "LIMIT"));
      }
      count =
          query.getFetch().getExpression() == null
              ? 1
              : count(query.getFetch().getExpression(), count);
    }
    long from = query.getOffset() == null ? 0 : count(query.getOffset().getOffset(), 0);
    rows.slice(from, from + count);
  }

  private long count(Object written, long otherwise) {
    Object value =
        written instanceof AllValue
            ? null
            : Ops.constant(
                Ops.cast(
                    new Scalars(binding, Namespace.empty(), Scalars.Clause.plain("LIMIT"))
                        .bind(written),
                    DataType.LONG));
    if (value != null && (Long) value < 0) {
      throw new QuireException("LIMIT and OFFSET cannot be negative");
    }
    return value == null ? otherwise : Math.min(WindowFunction.ENDLESS, (Long) value);
  }
}
