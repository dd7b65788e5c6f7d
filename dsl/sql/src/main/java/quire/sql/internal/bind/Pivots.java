package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.statement.select.PivotQuery;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.UnPivot;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.exec.Executor;
import quire.core.internal.function.scalar.SqlSpelling;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Query;
import quire.sql.internal.parse.Parsed;

/** Binds PIVOT and UNPIVOT. A pivot is an aggregate with a filter for each of its values. */
final class Pivots {
  private static final int MOST_COLUMNS = 10_000;

  /** What a column of the result is called, and which rows it covers. */
  private record Cell(String name, Expression condition) {}

  private final Binding binding;
  private final Namespace outer;

  Pivots(Binding binding, Namespace outer) {
    this.binding = binding;
    this.outer = outer;
  }

  Relation pivot(PivotQuery query) {
    Relation source = new From(binding).item(query.getFromItem(), outer).shareable(binding);
    Scalars scalars = scalars(source);
    List<Cell> cells = List.of(new Cell("", Ops.TRUE));
    for (Object on : query.getOnExpressions() == null ? List.of() : query.getOnExpressions()) {
      List<Cell> own =
          on instanceof InExpression in
                  && !in.isNot()
                  && in.getRightExpression() instanceof ExpressionList<?> listed
              ? listed.stream()
                  .map(
                      value ->
                          cell(scalars.bind(in.getLeftExpression()), scalars.bind(value), null))
                  .toList()
              : found(source, scalars.bind(on));
      if ((long) cells.size() * own.size() > MOST_COLUMNS) {
        throw new QuireException("A pivot may make at most " + MOST_COLUMNS + " columns");
      }
      cells =
          cells.stream()
              .flatMap(
                  a ->
                      own.stream()
                          .map(
                              b ->
                                  new Cell(
                                      joined(a.name, b.name),
                                      Ops.join(
                                          "and",
                                          Ops.conjuncts(List.of(a.condition, b.condition))))))
              .toList();
    }
    return pivot(
        source,
        cells,
        Objects.requireNonNullElse(query.getUsingItems(), List.of()),
        query.getGroupByExpressions());
  }

  Relation pivot(Relation source, net.sf.jsqlparser.statement.select.Pivot pivot) {
    binding.allow(pivot);
    if (pivot.getForColumns().size() != 1) {
      throw binding.refuse("PIVOT FOR several columns");
    }
    Scalars scalars = scalars(source);
    Expression key = scalars.bind(pivot.getForColumns().get(0));
    List<Cell> cells =
        pivot.getSingleInItems().stream()
            .map(item -> cell(key, scalars.bind(item.getExpression()), item.getAliasName()))
            .toList();
    return pivot(source, cells, pivot.getFunctionItems(), null);
  }

  private Scalars scalars(Relation source) {
    return new Scalars(binding, outer.within(List.of(source)), Scalars.Clause.plain("PIVOT"));
  }

  private static String joined(String first, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + "_" + second;
  }

  private static Cell cell(Expression key, Expression value, @Nullable String alias) {
    Object constant = Ops.constant(value);
    return new Cell(
        alias != null
            ? Parsed.unquote(alias)
            : constant == null ? "NULL" : SqlSpelling.text(constant),
        constant == null ? Ops.call("isNull", key) : Ops.compare("eq", key, value));
  }

  /** Reads the values that a key has, at once, since they name the columns. */
  private List<Cell> found(Relation source, Expression key) {
    QueryDraft rows = new QueryDraft(binding, outer, source);
    List<Expression> column = rows.add(List.of(key));
    if (!rows.links().isEmpty()) {
      throw binding.refuse("A correlated PIVOT without IN");
    }
    rows.filter(List.of(Ops.call("isNotNull", column)));
    rows.distinct(column, List.of());
    rows.sort(List.of(new Ordering(column.get(0), false, false)));
    rows.slice(0, MOST_COLUMNS + 1);
    Query values = rows.relation(List.of(new Slot("key", column.get(0)))).result();
    return Executor.table(values).column(0).stream()
        .map(value -> cell(key, Ops.of(value), null))
        .toList();
  }

  private Relation pivot(
      Relation source,
      List<Cell> cells,
      List<SelectItem<net.sf.jsqlparser.expression.Function>> using,
      @Nullable List<?> groups) {
    Namespace scope = outer.within(List.of(source));
    GroupClause grouping = new GroupClause(binding, outer, scope);
    Scalars scalars =
        new Scalars(binding, scope, Scalars.Clause.plain("PIVOT"), grouping.subqueries);
    List<Slot> made = new ArrayList<>();
    List<Expression> read = new ArrayList<>();
    for (Cell cell : cells) {
      read.add(cell.condition);
      if (using.isEmpty()) {
        made.add(
            new Slot(
                cell.name.isEmpty() ? "count_star()" : cell.name,
                AggregateCalls.bind(
                    "count", List.of(), false, cell.condition, grouping.reducer(List.of()))));
      }
      for (SelectItem<net.sf.jsqlparser.expression.Function> item : using) {
        net.sf.jsqlparser.expression.Function call = item.getExpression();
        String name = Binding.key(call.getName());
        List<Expression> operands =
            scalars.bind(
                Calls.withoutStar(
                    name, call.getParameters() == null ? List.of() : call.getParameters()));
        read.addAll(operands);
        String label =
            item.getAlias() != null
                ? Parsed.unquote(item.getAliasName())
                : using.size() > 1 || cell.name.isEmpty() ? SelectBlock.label(call.toString()) : "";
        AggregateCalls.Reducer reducer = grouping.reducer(scalars.order(call.getOrderByElements()));
        made.add(
            new Slot(
                joined(cell.name, label),
                binding.at(
                    call,
                    () ->
                        AggregateCalls.bind(
                            name, operands, call.isDistinct(), cell.condition, reducer))));
      }
    }
    Set<Expression> used = Expressions.parts(read);
    List<Slot> keys =
        groups == null
            ? source.visible().stream().filter(slot -> !used.contains(slot.value())).toList()
            : groups.stream()
                .map(key -> new Slot(Parsed.unquote(key.toString()), scalars.bind((Object) key)))
                .toList();
    grouping.by(List.of(Slot.values(keys)));
    QueryDraft rows = grouping.apply(new QueryDraft(binding, outer, source), null);
    List<Slot> all = Ops.concat(keys, made);
    Iterator<Expression> columns = rows.add(Slot.values(all)).iterator();
    return rows.relation(all.stream().map(slot -> new Slot(slot.name(), columns.next())).toList());
  }

  Relation unpivot(Relation written, UnPivot unpivot) {
    binding.allow(unpivot);
    if (unpivot.getUnPivotClause().size() != 1 || unpivot.getUnPivotForClause().size() != 1) {
      throw binding.refuse("UNPIVOT into several columns");
    }
    Relation source = written.shareable(binding);
    Scalars scalars = scalars(source);
    List<Expression> stacked =
        scalars.bind(unpivot.getUnPivotInClause().stream().map(SelectItem::getExpression).toList());
    List<Slot> kept =
        source.visible().stream().filter(slot -> !stacked.contains(slot.value())).toList();
    List<Relation> parts = new ArrayList<>();
    for (int i = 0; i < stacked.size(); i++) {
      SelectItem<?> item = unpivot.getUnPivotInClause().get(i);
      String label =
          Parsed.unquote(item.getAlias() == null ? item.toString() : item.getAliasName());
      QueryDraft rows = new QueryDraft(binding, outer, source);
      rows.filter(
          unpivot.getIncludeNulls() ? List.of() : List.of(Ops.call("isNotNull", stacked.get(i))));
      Slot name =
          new Slot(
              Parsed.unquote(unpivot.getUnPivotForClause().get(0).getColumnName()),
              rows.add(List.of(Ops.of(label))).get(0));
      Slot value =
          new Slot(
              Parsed.unquote(unpivot.getUnPivotClause().get(0).getColumnName()),
              rows.add(List.of(stacked.get(i))).get(0));
      parts.add(rows.relation(Ops.concat(kept, List.of(name, value))));
    }
    return new SetOperations(binding, outer).stack(parts);
  }
}
