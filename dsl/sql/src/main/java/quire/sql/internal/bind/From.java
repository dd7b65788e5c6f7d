package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.plan.Query;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/** Binds the items of FROM. Each sees the columns of those before it, as if it were LATERAL. */
final class From {
  private final Binding binding;

  From(Binding binding) {
    this.binding = binding;
  }

  /** Returns a relation for each part between commas. */
  List<Relation> items(@Nullable FromItem first, @Nullable List<Join> joins, Namespace outer) {
    List<Relation> items = new ArrayList<>();
    if (first == null) {
      return items;
    }
    Relation current = item(first, outer);
    Namespace before = outer;
    for (Join join : Objects.requireNonNullElse(joins, List.<Join>of())) {
      Optional<Relation> unnested = besideEach(current, join, before);
      if (unnested.isPresent()) {
        current = unnested.get();
      } else if (join.isSimple()) {
        binding.allow(join);
        if (!join.getOnExpressions().isEmpty() || !join.getUsingColumns().isEmpty()) {
          throw binding.refuse("ON or USING after a comma");
        }
        items.add(current);
        before = before.within(List.of(current));
        current = item(join.getFromItem(), before);
      } else {
        Relation left = current;
        Namespace scope = before;
        Relation right = item(join.getFromItem(), before.within(List.of(left)));
        current = binding.at(join, () -> new Joins(binding, scope, join).of(left, right));
      }
    }
    items.add(current);
    return items;
  }

  /** Where a join only unnests a list of the rows before it, returns those with its elements. */
  private Optional<Relation> besideEach(Relation left, Join join, Namespace scope) {
    FromItem item = join.getFromItem();
    boolean always =
        (join.isSimple() || join.isCross())
            ? join.getOnExpressions().isEmpty()
            : join.getOnExpressions().toString().equalsIgnoreCase("[true]");
    if (!Unnests.isItem(item)
        || !always
        || item.getPivot() != null
        || item.getUnPivot() != null
        || join.isRight()
        || join.isFull()
        || join.isSemi()
        || join.isAsOf()
        || join.isNatural()
        || !join.getUsingColumns().isEmpty()) {
      return Optional.empty();
    }
    binding.allow(join);
    return binding.at(
        item,
        () -> {
          Unnests unnests = new Unnests(binding);
          List<Slot> slots = unnests.item((TableFunction) item, scope.within(List.of(left)));
          if (!unnests.readsOnly(left)) {
            return Optional.empty();
          }
          QueryDraft rows = new QueryDraft(binding, scope, left);
          unnests.apply(rows, join.isLeft());
          Relation named = aliased(rows.relation(slots).as("unnest", List.of()), item.getAlias());
          return Optional.of(named.with(Ops.concat(left.slots(), named.slots())));
        });
  }

  Relation item(FromItem written, Namespace scope) {
    return binding.at(
        written,
        () -> {
          Relation relation = aliased(source(written, scope), written.getAlias());
          if (written.getPivot() != null) {
            relation = new Pivots(binding, scope).pivot(relation, written.getPivot());
            relation = aliased(relation, written.getPivot().getAlias());
          }
          if (written.getUnPivot() != null) {
            relation = new Pivots(binding, scope).unpivot(relation, written.getUnPivot());
            relation = aliased(relation, written.getUnPivot().getAlias());
          }
          return relation;
        });
  }

  private Relation source(FromItem written, Namespace scope) {
    if (written instanceof Table table) {
      return table(table, scope);
    }
    if (Unnests.isItem(written)) {
      Unnests unnests = new Unnests(binding);
      List<Slot> slots = unnests.item((TableFunction) written, scope);
      QueryDraft rows = new QueryDraft(binding, scope);
      unnests.apply(rows, false);
      return rows.relation(slots).as("unnest", List.of());
    }
    if (written instanceof TableFunction call) {
      if (call.getWithClause() != null) {
        throw binding.refuse(
            "WITH " + call.getWithClause() + " after a function other than UNNEST");
      }
      String name = Binding.key(call.getFunction().getName());
      return Relation.of(binding, binding.source(call, () -> function(name, call)))
          .as(name, List.of());
    }
    if (written instanceof ParenthesedFromItem nested) {
      List<Relation> items = items(nested.getFromItem(), nested.getJoins(), scope);
      Namespace inner = scope.within(items);
      return Combinations.apply(binding, scope, inner, items, Scalars.Clause.plain("FROM"), null)
          .relation(inner.slots());
    }
    return new Queries(binding)
        .withoutPivot((Select) written, scope, false)
        .as("unnamed_subquery", List.of());
  }

  private static Relation aliased(Relation relation, @Nullable Alias alias) {
    if (alias == null) {
      return relation;
    }
    List<Alias.AliasColumn> columns =
        Objects.requireNonNullElse(alias.getAliasColumns(), List.of());
    if (columns.stream().anyMatch(column -> column.colDataType != null)) {
      throw new QuireException("The columns of an alias cannot have types; cast them in the query");
    }
    return relation
        .with(relation.visible())
        .as(
            Binding.key(alias.getName()),
            columns.stream().map(column -> Parsed.unquote(column.name)).toList());
  }

  private Relation table(Table table, Namespace scope) {
    List<String> parts = new ArrayList<>();
    table.getNameParts().forEach(part -> parts.add(0, part == null ? "" : Parsed.unquote(part)));
    String name = parts.get(parts.size() - 1);
    String key = name.toLowerCase(Locale.ROOT);
    boolean quoted = table.getNameParts().get(0).startsWith("'");
    Optional<Relation> common = parts.size() == 1 && !quoted ? scope.table(key) : Optional.empty();
    if (common.isPresent()) {
      return common.get().copy(binding).as(key, List.of());
    }
    boolean path = quoted || name.contains(".") || name.contains("/");
    Query query =
        binding.source(
            table,
            () ->
                (quoted ? Optional.<Cursor>empty() : binding.tables.table(parts))
                    .or(() -> path ? Optional.of(binding.tables.path(name)) : Optional.empty())
                    .orElseThrow(
                        () ->
                            binding.unknown(
                                SqlError.Kind.UNKNOWN_TABLE,
                                "table",
                                String.join(".", parts),
                                Stream.concat(scope.tableNames(), binding.tables.names().stream())
                                    .toList())));
    String stem = key.substring(key.lastIndexOf('/') + 1).replaceFirst("\\..*", "");
    return Relation.of(binding, query).as(path ? stem : key, List.of());
  }

  private Cursor function(String name, TableFunction written) {
    net.sf.jsqlparser.expression.Function call = written.getFunction();
    binding.allow(call);
    if (call.isDistinct()
        || call.getOrderByElements() != null
        || call.getNamedParameters() != null) {
      throw binding.refuse("This form of arguments to a table function");
    }
    List<@Nullable Object> positional = new ArrayList<>();
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    for (Object argument : call.getParameters() == null ? List.of() : call.getParameters()) {
      Map.Entry<String, Object> given = NestedCalls.named(argument).orElse(null);
      if (given != null) {
        named.put(Binding.key(given.getKey()), constant(given.getValue()));
      } else if (argument instanceof EqualsTo option
          && option.getLeftExpression() instanceof Column key) {
        named.put(Binding.key(key.getColumnName()), constant(option.getRightExpression()));
      } else {
        positional.add(constant(argument));
      }
    }
    return binding
        .tables
        .function(name, positional, named)
        .orElseThrow(
            () ->
                binding.unknown(
                    SqlError.Kind.UNKNOWN_FUNCTION,
                    "table function",
                    name,
                    binding.tables.functionNames()));
  }

  /** Returns an argument of a table function, which may be a list or a struct. */
  @Nullable Object constant(Object written) {

    return Ops.constant(
        new Scalars(binding, Namespace.empty(), Scalars.Clause.plain("a constant")).bind(written));
  }
}
