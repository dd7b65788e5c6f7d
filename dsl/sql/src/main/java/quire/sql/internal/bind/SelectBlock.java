package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.GroupByElement;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.plan.Expression;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/**
 * Binds one SELECT. All clauses are bound first, with columns standing in for aggregates, windows
 * and subqueries, and then the plan is built in the order in which SQL applies them.
 */
final class SelectBlock {
  /** An entry of the select list: an expression as written, or a column that a star stands for. */
  record Item(String name, Object source) {}

  private final Binding binding;
  private final Namespace outer;
  private final PlainSelect select;
  private final Queries queries;
  private final List<Relation> from;
  private final Namespace scope;
  private final Map<String, Object> aliases = new HashMap<>();

  SelectBlock(Binding binding, Namespace outer, PlainSelect select) {
    this.binding = binding;
    this.outer = outer;
    this.select = select;
    queries = new Queries(binding);
    from = new From(binding).items(select.getFromItem(), select.getJoins(), outer);
    scope = outer.within(from);
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getAlias() != null) {
        aliases.put(Binding.key(item.getAlias().getName()), item.getExpression());
      }
    }
  }

  Relation bind(boolean asValue) {
    Scalars.Clause where = new Scalars.Clause("WHERE", aliases, column -> true, null, null);
    QueryDraft rows = Combinations.apply(binding, outer, scope, from, where, select.getWhere());
    List<Item> items = items();
    GroupClause grouping = new GroupClause(binding, outer, scope);
    Scalars keys = new Scalars(binding, scope, where.ofRows("GROUP BY"), grouping.subqueries);
    Map<Item, Expression> bound = new IdentityHashMap<>();
    GroupByElement groups = select.getGroupBy();
    boolean byAll = groups != null && KeySets.isAll(groups);
    if (groups != null && !byAll) {
      binding.allow(groups);
      grouping.by(KeySets.of(groups, key -> key(key, items, bound, keys, grouping)));
    }
    Windows windows = new Windows(binding, select.getWindowDefinitions());
    Unnests unnests = new Unnests(binding);
    Scalars list =
        new Scalars(
            binding,
            scope,
            new Scalars.Clause("SELECT", aliases, column -> true, grouping, windows, unnests));
    List<Slot> result =
        items.stream()
            .flatMap(
                item ->
                    (bound.containsKey(item)
                            ? List.of(new Slot(item.name, bound.get(item)))
                            : columns(item, list))
                        .stream())
            .toList();
    if (byAll) {
      grouping.byAll(
          Slot.values(result),
          column ->
              windows.gives(column) || unnests.gives(column) || list.subqueries.gives(column));
    }
    Scalars having =
        new Scalars(
            binding, scope, new Scalars.Clause("HAVING", aliases, grouping::isKey, grouping, null));
    List<Expression> tests = conditions(select.getHaving(), having, true);
    Predicate<Expression> usable = column -> !grouping.isNeeded() || grouping.isKey(column);
    Scalars late =
        new Scalars(
            binding,
            scope,
            new Scalars.Clause("ORDER BY", aliases, usable, grouping, windows, unnests),
            list.subqueries);
    List<Expression> qualify = conditions(select.getQualify(), late, false);
    List<Ordering> order = queries.order(select, result, late);
    List<Expression> distinctOn = distinctOn(result, late);

    boolean grouped = grouping.isNeeded() || select.getHaving() != null;
    if (grouped) {
      rows = grouping.apply(rows, asValue && result.size() == 1 ? result.get(0).value() : null);
      having.subqueries.join(rows);
      rows.filter(tests);
    }
    list.subqueries.join(rows);
    windows.apply(rows);
    rows.filter(qualify);
    unnests.apply(rows, false);
    List<Slot> slots = finish(rows, result, order, distinctOn);
    return new Relation(rows.query(), slots, rows.links(), grouped && grouping.isWhole());
  }

  private List<Slot> finish(
      QueryDraft rows, List<Slot> result, List<Ordering> written, List<Expression> distinctOn) {
    List<Expression> all =
        rows.add(Ops.concat(Slot.values(result), Ops.concat(Ordering.values(written), distinctOn)));
    Iterator<Expression> columns = all.iterator();
    List<Slot> slots = result.stream().map(slot -> slot.with(columns.next())).toList();
    List<Ordering> order = written.stream().map(key -> key.with(columns.next())).toList();
    if (select.getDistinct() != null && distinctOn.isEmpty()) {
      rows.distinct(Slot.values(slots), all);
    }
    rows.sort(order);
    if (!distinctOn.isEmpty()) {
      rows.distinct(all.subList(all.size() - distinctOn.size(), all.size()), all);
    }
    queries.slice(select, rows);
    return slots;
  }

  private static List<Expression> conditions(
      @Nullable Object written, Scalars scalars, boolean asJoins) {
    return written == null
        ? List.of()
        : Scalars.chain(written, AndExpression.class).stream()
            .map(
                each ->
                    asJoins ? scalars.subqueries.conjunct(each, scalars) : scalars.condition(each))
            .toList();
  }

  private List<Expression> distinctOn(List<Slot> result, Scalars scalars) {
    if (select.getDistinct() == null) {
      return List.of();
    }
    binding.allow(select.getDistinct());
    return Objects.requireNonNullElse(
            select.getDistinct().getOnSelectItems(), List.<SelectItem<?>>of())
        .stream()
        .map(item -> queries.term(item.getExpression(), result, scalars))
        .toList();
  }

  private List<Slot> columns(Item item, Scalars scalars) {
    return Unnests.arguments(item.source)
        .map(
            arguments ->
                binding.at(
                    item.source, () -> Unnests.of(scalars).columns(scalars, arguments, item.name)))
        .orElseGet(() -> List.of(new Slot(item.name, value(item, scalars))));
  }

  private static Expression value(Item item, Scalars scalars) {
    if (item.source instanceof ColumnChoice copy) {
      return copy.bind(scalars);
    }
    return item.source instanceof Slot slot ? slot.value() : scalars.bind(item.source);
  }

  /** Binds a term of GROUP BY. An item that it names is bound once, in case it has a subquery. */
  private Expression key(
      Object written,
      List<Item> items,
      Map<Item, Expression> bound,
      Scalars keys,
      GroupClause grouping) {
    Optional<Item> named = Optional.empty();
    if (written instanceof LongValue number) {
      named = Optional.of(items.get(queries.position(number, items.size())));
    } else if (written instanceof Column column
        && column.getTable() == null
        && scope.own("", Binding.key(column.getColumnName())).isEmpty()) {
      Object source = aliases.get(Binding.key(column.getColumnName()));
      named = items.stream().filter(item -> item.source == source).findFirst();
    }
    return named
        .map(item -> bound.computeIfAbsent(item, any -> grouping.named(value(item, keys))))
        .orElseGet(() -> keys.bind(written));
  }

  private List<Item> items() {
    List<Item> items = new ArrayList<>();
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getExpression() instanceof AllColumns star && item.getAlias() == null) {
        items.addAll(binding.at(star, () -> expand(star)));
        continue;
      }
      List<ColumnChoice> copies = ColumnChoice.of(binding, item, this::expand);
      copies.forEach(copy -> items.add(new Item(copy.name(), copy)));
      if (copies.isEmpty()) {
        items.add(new Item(label(item), item.getExpression()));
      }
    }
    return items;
  }

  private String label(SelectItem<?> item) {
    if (item.getAlias() != null) {
      if (item.getAlias().getAliasColumns() != null) {
        throw binding.refuse("A list of columns after the alias of a value");
      }
      return Parsed.unquote(item.getAlias().getName());
    }
    if (Scalars.bare(item.getExpression()) instanceof Column column) {
      Scalars names = new Scalars(binding, scope, Scalars.Clause.plain("SELECT"));
      return binding.at(
          column,
          () -> names.slot(column).map(Slot::name).orElse(Parsed.unquote(column.getColumnName())));
    }
    return label(binding.parsed.written(item));
  }

  /** Returns the name of a column that has no alias. */
  static String label(String written) {
    return written.matches("(?i)count ?\\( ?\\*? ?\\)")
        ? "count_star()"
        : written.replaceAll("\\s+", " ");
  }

  private List<Item> expand(AllColumns star) {
    String table =
        star instanceof AllTableColumns owner ? Binding.key(owner.getTable().getName()) : "";
    List<Slot> own =
        scope.slots().stream()
            .filter(slot -> table.isEmpty() ? !slot.hidden() : slot.table().equals(table))
            .toList();
    List<Slot> slots =
        own.isEmpty() && star instanceof AllTableColumns struct
            ? new Scalars(binding, scope, Scalars.Clause.plain("SELECT"))
                .path(Scalars.qualifiers(struct.getTable()))
                .filter(value -> value.type().isStruct())
                .map(StructCalls::fields)
                .orElse(own)
            : own;
    if (slots.isEmpty()) {
      throw table.isEmpty()
          ? new QuireException("There are no columns for * to stand for")
          : binding.unknown(
              SqlError.Kind.UNKNOWN_TABLE,
              "table",
              table,
              scope.slots().stream().map(Slot::table).toList());
    }
    Set<Slot> excluded = new HashSet<>();
    if (star.getExceptColumns() != null) {
      for (Column column : star.getExceptColumns()) {
        String owner = column.getTable() == null ? "" : Binding.key(column.getTable().getName());
        excluded.addAll(matching(slots, owner, column.getColumnName()));
      }
    }
    Map<Slot, Object> replaced = new HashMap<>();
    for (SelectItem<?> item :
        Objects.requireNonNullElse(star.getReplaceExpressions(), List.<SelectItem<?>>of())) {
      matching(slots, "", Objects.requireNonNullElse(item.getAliasName(), ""))
          .forEach(slot -> replaced.put(slot, item.getExpression()));
    }
    return slots.stream()
        .filter(slot -> !excluded.contains(slot))
        .map(slot -> new Item(slot.name(), replaced.getOrDefault(slot, slot)))
        .toList();
  }

  private List<Slot> matching(List<Slot> slots, String table, String name) {
    List<Slot> found =
        slots.stream()
            .filter(
                slot ->
                    slot.key().equals(Binding.key(name))
                        && (table.isEmpty() || slot.table().equals(table)))
            .toList();
    if (found.isEmpty()) {
      throw binding.unknown(
          SqlError.Kind.UNKNOWN_COLUMN,
          "column",
          Parsed.unquote(name),
          slots.stream().map(Slot::name).toList());
    }
    return found;
  }
}
