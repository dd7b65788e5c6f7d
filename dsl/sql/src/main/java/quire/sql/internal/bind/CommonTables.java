package quire.sql.internal.bind;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.UnionOp;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.exec.Executor;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.sql.internal.parse.Parsed;

/**
 * Binds the tables of WITH, each when it is first used. One that is used twice is computed once,
 * unless it only joins a few tables.
 */
final class CommonTables {
  private static final int MOST_ROUNDS = 100_000;

  private final Binding binding;

  CommonTables(Binding binding) {
    this.binding = binding;
  }

  Namespace declare(@Nullable List<WithItem<?>> written, Namespace outer) {
    List<WithItem<?>> items = Objects.requireNonNullElse(written, List.of());
    boolean recursive = items.stream().anyMatch(WithItem::isRecursive);
    Set<String> names = new HashSet<>();
    Namespace scope = outer;
    for (WithItem<?> item : items) {
      binding.allow(item);
      if (!(item.getParenthesedStatement() instanceof ParenthesedSelect query)) {
        throw binding.refuse("A statement in WITH that is no query");
      }
      String name = Binding.key(item.getAliasName());
      if (!names.add(name)) {
        throw new QuireException("WITH has two tables named '" + name + "'");
      }
      List<String> columns =
          Objects.requireNonNullElse(item.getWithItemList(), List.<SelectItem<?>>of()).stream()
              .map(column -> Parsed.unquote(column.toString()))
              .toList();
      Namespace own = scope;
      List<Relation> bound = new ArrayList<>();
      scope =
          scope.with(
              name,
              () -> {
                if (bound.isEmpty()) {
                  Relation table =
                      (recursive
                              ? recursive(query, name, columns, own)
                              : Optional.<Relation>empty())
                          .orElseGet(() -> new Queries(binding).bind(query, own));
                  bound.add(table.as(name, columns).shareable(binding));
                } else if (!bound.get(0).query().isFewJoins()) {
                  // The uses may lie in subqueries that are planned apart.
                  bound.get(0).query().markRead();
                }
                return bound.get(0);
              });
    }
    return scope;
  }

  /** Returns the lazy result of a union whose last part reads the table itself, if it does. */
  private Optional<Relation> recursive(
      ParenthesedSelect query, String name, List<String> columns, Namespace outer) {
    if (!(query.getSelect() instanceof SetOperationList union
        && union.getOperations().get(union.getOperations().size() - 1) instanceof UnionOp last)) {
      return Optional.empty();
    }
    binding.allow(union);
    Namespace scope = declare(union.getWithItemsList(), outer);
    int count = union.getOperations().size();
    Relation start =
        new SetOperations(binding, scope)
            .bind(union.getSelects().subList(0, count), union.getOperations().subList(0, count - 1))
            .as(name, columns);
    Select step = union.getSelects().get(count);
    AtomicBoolean used = new AtomicBoolean();
    Relation trial =
        new Queries(binding)
            .bind(
                step,
                scope.with(
                    name,
                    () -> {
                      used.set(true);
                      return start;
                    }));
    if (!used.get()) {
      return Optional.empty();
    }
    if (start.isCorrelated() || trial.isCorrelated() || SetOperations.has(last, "BY NAME")) {
      throw binding.refuse("A recursive query that is correlated or BY NAME");
    }
    if (union.getOrderByElements() != null
        || union.getLimit() != null
        || union.getOffset() != null
        || union.getFetch() != null) {
      throw binding.refuse("ORDER BY or LIMIT in a recursive query");
    }
    if (trial.slots().size() != start.slots().size()) {
      throw new QuireException("The two parts of '" + name + "' have different numbers of columns");
    }
    Query first = start.result();
    Schema schema = first.heading().schema();
    UnaryOperator<Query> next =
        rows -> {
          // Several threads may be reading the recursive tables of one statement.
          synchronized (binding) {
            Relation previous = Relation.of(binding, rows);
            Query result =
                new Queries(binding).bind(step, scope.with(name, () -> previous)).result();
            return Binder.cast(result, schema.names(), schema.types());
          }
        };
    Once<Table> all = new Once<>(() -> iterate(name, first, next, !SetOperations.has(last, "ALL")));
    List<Named> lazy =
        schema.stream()
            .map(
                field ->
                    new Named(
                        field, new Deferred(field.type(), () -> all.get().vector(field.name()))))
            .toList();
    Table table = Named.table(lazy, Extent.lazy(() -> all.get().size()));
    return Optional.of(Relation.of(binding, Query.of("Recursion", table, List.of(first))));
  }

  private static Table iterate(
      String name, Query first, UnaryOperator<Query> next, boolean distinct) {
    List<Query> rounds = new ArrayList<>();
    Set<List<Literal>> seen = new HashSet<>();
    for (Query query = first; ; query = next.apply(rounds.get(rounds.size() - 1))) {
      Parallel.checkInterrupt();
      Table rows = Materializer.table(Executor.table(query));
      if (distinct) {
        rows = unseen(rows, seen);
      }
      rounds.add(Query.of("Round", rows, List.of()));
      if (rows.isEmpty()) {
        return Executor.table(Verbs.combine(rounds, false));
      }
      if (rounds.size() > MOST_ROUNDS) {
        throw new QuireException(
            "The recursive query '%s' has not ended after %s rounds; give it a condition to stop at"
                .formatted(name, MOST_ROUNDS));
      }
    }
  }

  private static Table unseen(Table rows, Set<List<Literal>> seen) {
    IntArrayList kept = new IntArrayList();
    int index = 0;
    for (Row row : rows) {
      if (seen.add(row.values().stream().map(Ops::of).toList())) {
        kept.add(index);
      }
      index++;
    }
    return rows.gather(kept.toIntArray());
  }
}
