package quire.sql.internal.bind;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Query;

/** The names that a part of a statement can use: its own columns and tables, then those outside. */
final class Namespace {
  private final @Nullable Namespace parent;
  private final List<Slot> slots;
  private final Map<String, List<Slot>> byName;
  private final Set<String> columns;
  private final Map<String, Supplier<Relation>> tables;
  private List<Query> rows = List.of();

  private Namespace(
      @Nullable Namespace parent, List<Slot> slots, Map<String, Supplier<Relation>> tables) {
    this.parent = parent;
    this.slots = slots;
    this.tables = tables;
    byName = slots.stream().collect(Collectors.groupingBy(Slot::key));
    columns = Expressions.columns(Slot.values(slots));
  }

  static Namespace empty() {
    return new Namespace(null, List.of(), Map.of());
  }

  /** Returns the scope inside this one of some relations, side by side. */
  Namespace within(List<Relation> relations) {
    Namespace inner =
        new Namespace(
            this, relations.stream().flatMap(each -> each.slots().stream()).toList(), Map.of());
    inner.rows = relations.stream().map(Relation::query).toList();
    return inner;
  }

  /** Returns the scope inside this one with a table of WITH. */
  Namespace with(String name, Supplier<Relation> table) {
    return new Namespace(this, List.of(), Map.of(name, table));
  }

  List<Slot> slots() {
    return slots;
  }

  /** Says where the values of this scope's columns are, now that more is known of them. */
  void narrow(List<Query> narrower) {
    rows = narrower;
  }

  /** Returns this scope and those around it, from the inside. */
  Stream<Namespace> chain() {
    return Stream.iterate(this, Objects::nonNull, scope -> scope.parent);
  }

  Optional<Relation> table(String name) {
    return chain()
        .map(scope -> scope.tables.get(name))
        .filter(Objects::nonNull)
        .findFirst()
        .map(Supplier::get);
  }

  Stream<String> tableNames() {
    return chain().flatMap(scope -> scope.tables.keySet().stream());
  }

  /** Returns a column of this scope alone. The table may be empty. */
  Optional<Slot> own(String table, String name) {
    List<Slot> found =
        byName.getOrDefault(name, List.of()).stream()
            .filter(slot -> table.isEmpty() ? !slot.hidden() : slot.table().equals(table))
            .toList();
    if (found.size() > 1) {
      throw new QuireException(
          "The name '%s' is ambiguous: it may be %s"
              .formatted(
                  name,
                  found.stream()
                      .map(slot -> slot.table() + "." + slot.name())
                      .collect(Collectors.joining(" or "))));
    }
    return found.stream().findFirst();
  }

  /** Returns whether a column of the plan belongs to this scope or to one around it. */
  boolean covers(String column) {
    return chain().anyMatch(scope -> scope.columns.contains(column));
  }

  /** Returns rows in which a column has at least the values that it can have here. */
  Optional<Query> rowsOf(String column) {
    return chain()
        .flatMap(scope -> scope.rows.stream())
        .filter(query -> query.heading().contains(column))
        .findFirst();
  }
}
