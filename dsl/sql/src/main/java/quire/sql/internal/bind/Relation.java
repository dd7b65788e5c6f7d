package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import quire.core.QuireException;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Rewriter;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;

/**
 * A bound query, or an item of FROM.
 *
 * @param links conditions between its rows and the columns of enclosing queries. For one row of
 *     those, the relation has the rows of {@code query} for which all its links hold
 * @param single whether that is known to be one row at most
 */
record Relation(Query query, List<Slot> slots, List<Expression> links, boolean single) {
  /** One row of no columns. */
  static Query oneRow() {
    return Query.of("Values", Named.table(List.of(), Extent.of(1)), List.of());
  }

  /** Returns a table, with its columns under names of their own. */
  static Relation of(Binding binding, Query table) {
    List<Slot> slots =
        table.heading().schema().names().stream()
            .map(name -> new Slot(name, table.heading().ref(name)))
            .toList();
    return new Relation(table, slots, List.of(), false).copy(binding);
  }

  boolean isCorrelated() {
    return !links.isEmpty();
  }

  Relation with(List<Slot> others) {
    return new Relation(query, others, links, single);
  }

  /** Returns this with only the columns that it shows or links by, under new names in the plan. */
  Relation copy(Binding binding) {
    Projection projection = new Projection(query);
    Map<String, Expression> renamed = new HashMap<>();
    List<Output> outputs = new ArrayList<>();
    for (String name : Expressions.columns(Expressions.columns(Slot.values(slots)), links)) {
      if (query.heading().contains(name)) {
        Ref old = query.heading().ref(name);
        String fresh = binding.fresh(Ops.shown(old), old.type()).name();
        outputs.add(projection.column(name).as(fresh));
        renamed.put(name, new Ref(fresh, old.type(), old.depth(), old.mayFail()));
      }
    }
    Rewriter rewriter = Rewriter.ofColumns(renamed::get);
    return new Relation(
        projection.select(outputs),
        slots.stream()
            .map(
                slot ->
                    Ops.isUntyped(slot.value()) ? slot : slot.with(rewriter.apply(slot.value())))
            .toList(),
        rewriter.apply(links),
        single);
  }

  /**
   * Returns this in a form that later projections cannot fold into, so that its users share just
   * the columns that it shows.
   */
  Relation shareable(Binding binding) {
    Relation narrow = copy(binding);
    return query.works()
        ? new Relation(Verbs.filter(narrow.query, List.of()), narrow.slots, narrow.links, single)
        : narrow;
  }

  /** Returns this as a table of a name, with the first columns renamed. */
  Relation as(String table, List<String> names) {
    if (names.size() > slots.size()) {
      throw new QuireException(
          "'%s' has %s columns, but %s are named".formatted(table, slots.size(), names.size()));
    }
    List<Slot> named = new ArrayList<>(slots);
    for (int i = 0; i < names.size(); i++) {
      named.set(i, new Slot(names.get(i), slots.get(i).value()));
    }
    Iterator<String> distinct = Slot.distinctNames(named).iterator();
    return with(
        named.stream().map(slot -> new Slot(table, distinct.next(), slot.value(), false)).toList());
  }

  /** Returns the columns that {@code *} stands for. */
  List<Slot> visible() {
    return slots.stream().filter(slot -> !slot.hidden()).toList();
  }

  /** Returns the query of just the columns shown, under distinct names. It is not correlated. */
  Query result() {
    Projection projection = new Projection(query);
    Iterator<String> names = Slot.distinctNames(slots).iterator();
    return projection.select(
        slots.stream()
            .map(
                slot ->
                    slot.value() instanceof Ref column
                        ? projection.column(column.name()).as(names.next())
                        : Output.of(names.next(), slot.value()))
            .toList());
  }
}
