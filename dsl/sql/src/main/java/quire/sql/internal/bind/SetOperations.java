package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.UnionOp;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.SetVerbs;
import quire.core.internal.plan.Verbs;

/** Binds UNION, INTERSECT and EXCEPT, in which nulls are equal. */
final class SetOperations {
  private final Binding binding;
  private final Namespace scope;

  SetOperations(Binding binding, Namespace scope) {
    this.binding = binding;
    this.scope = scope;
  }

  static boolean has(SetOperation operation, String modifier) {
    return operation.getModifier() != null
        && operation.getModifier().toUpperCase(Locale.ROOT).contains(modifier);
  }

  /** INTERSECT binds more tightly than the others, which apply from the left. */
  Relation bind(List<Select> queries, List<SetOperation> operations) {
    List<Relation> terms =
        new ArrayList<>(List.of(new Queries(binding).bind(queries.get(0), scope)));
    List<SetOperation> between = new ArrayList<>();
    for (int i = 0; i < operations.size(); i++) {
      SetOperation operation = operations.get(i);
      binding.allow(operation);
      String modifier = Objects.requireNonNullElse(operation.getModifier(), "").strip();
      if (!modifier.matches(
          "(?i)(ALL|DISTINCT)?" + (operation instanceof UnionOp ? " ?(BY NAME)?" : ""))) {
        throw binding.refuse(operation.toString());
      }
      Relation next = new Queries(binding).bind(queries.get(i + 1), scope);
      if (operation instanceof IntersectOp) {
        terms.add(match(terms.remove(terms.size() - 1), next, operation));
      } else {
        terms.add(next);
        between.add(operation);
      }
    }
    List<Relation> parts = new ArrayList<>(List.of(terms.get(0)));
    for (int i = 0; i < between.size(); i++) {
      SetOperation operation = between.get(i);
      if (!(operation instanceof UnionOp)) {
        parts = new ArrayList<>(List.of(match(stack(parts), terms.get(i + 1), operation)));
        continue;
      }
      if (has(operation, "BY NAME")) {
        parts = byName(stack(parts), terms.get(i + 1));
      } else {
        parts.add(terms.get(i + 1));
      }
      boolean laterDoes =
          i + 1 < between.size() && between.get(i + 1) instanceof UnionOp next && !has(next, "ALL");
      if (!has(operation, "ALL") && !laterDoes) {
        parts = new ArrayList<>(List.of(distinct(stack(parts))));
      }
    }
    return stack(parts);
  }

  Relation distinct(Relation relation) {
    QueryDraft rows = new QueryDraft(binding, scope, relation);
    rows.distinct(Slot.values(relation.slots()), List.of());
    return rows.relation(relation.slots());
  }

  private static List<Relation> byName(Relation left, Relation right) {
    Map<String, String> names = new LinkedHashMap<>();
    Ops.concat(left.slots(), right.slots())
        .forEach(slot -> names.putIfAbsent(slot.key(), slot.name()));
    List<Relation> parts = new ArrayList<>();
    for (Relation side : List.of(left, right)) {
      Map<String, Expression> values = new HashMap<>();
      for (Slot slot : side.slots()) {
        if (values.put(slot.key(), slot.value()) != null) {
          throw new QuireException(
              "BY NAME needs distinct names, but '" + slot.name() + "' repeats");
        }
      }
      parts.add(
          side.with(
              names.entrySet().stream()
                  .map(
                      name ->
                          new Slot(name.getValue(), values.getOrDefault(name.getKey(), Ops.NULL)))
                  .toList()));
    }
    return parts;
  }

  private static List<DataType> types(List<Relation> parts) {
    int width = parts.get(0).slots().size();
    for (Relation part : parts) {
      if (part.slots().size() != width) {
        throw new QuireException(
            "Queries of %s and of %s columns cannot be combined"
                .formatted(width, part.slots().size()));
      }
    }
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      int position = i;
      List<Expression> values =
          parts.stream().map(part -> part.slots().get(position).value()).toList();
      boolean text = values.stream().anyMatch(value -> value.type().equals(DataType.STRING));
      types.add(text ? DataType.STRING : Ops.common(values));
    }
    return types;
  }

  /** Returns the rows of all parts, under the names of the first. */
  Relation stack(List<Relation> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : together(parts, queries -> Verbs.combine(queries, false));
  }

  private Relation match(Relation first, Relation second, SetOperation operation) {
    return together(
        List.of(first, second),
        sides ->
            SetVerbs.match(
                sides.get(0),
                sides.get(1),
                operation instanceof IntersectOp,
                has(operation, "ALL")));
  }

  /** Gives all parts the same columns, and makes one relation of them. */
  private Relation together(List<Relation> parts, Function<List<Query>, Query> unite) {
    List<DataType> types = types(parts);
    // Correlated parts must all be linked in the same way, so each gets all the outer columns.
    List<Ref> foreign =
        parts.stream()
            .flatMap(part -> new QueryDraft(binding, scope, part).foreign(part.links()).stream())
            .distinct()
            .toList();
    List<Ref> columns = new ArrayList<>();
    List<Slot> slots = new ArrayList<>();
    List<Expression> links = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      int position = i;
      String name = parts.get(0).slots().get(i).name();
      columns.add(binding.fresh(name, types.get(i)));
      boolean untyped =
          parts.stream().allMatch(part -> Ops.isUntyped(part.slots().get(position).value()));
      slots.add(new Slot(name, untyped ? Ops.NULL : columns.get(i)));
    }
    for (Ref outer : foreign) {
      columns.add(binding.fresh(Ops.shown(outer), outer.type()));
      links.add(Call.of("notDistinct", columns.get(columns.size() - 1), outer));
    }
    List<Query> queries = new ArrayList<>();
    for (Relation part : parts) {
      QueryDraft rows = new QueryDraft(binding, scope, part);
      Map<Expression, Expression> copies = foreign.isEmpty() ? Map.of() : rows.attach(foreign);
      Iterator<Expression> values =
          Ops.concat(Slot.values(part.slots()), foreign.stream().map(copies::get).toList())
              .iterator();
      rows.define(
          columns.stream()
              .map(column -> Ops.output(column, Ops.cast(values.next(), column.type())))
              .toList());
      Projection projection = new Projection(rows.query());
      queries.add(
          projection.select(
              columns.stream().map(column -> projection.column(column.name())).toList()));
    }
    return new Relation(unite.apply(queries), slots, links, false);
  }
}
