package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.Row;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.sort.SortedKeys;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.Quire;

/**
 * The rows of a table that a session made, in the heap or in scratch. It is immutable. Each part is
 * more than twice as long as the next, up to the size of a piece, so there are few, and a row is
 * copied few times.
 */
final class MemoryTable implements OwnRelation {
  /** Some rows, with an index for each key, which is built by its first look-up. */
  private record Part(Table rows, List<SortedKeys> indexes) {}

  private final String name;
  private final TableRules definition;
  private final List<Part> parts;
  private final Once<Frame> frame = new Once<>(this::combined);

  MemoryTable(String name, TableRules definition) {
    this(name, definition, List.of());
  }

  private MemoryTable(String name, TableRules definition, List<Part> parts) {
    this.name = name;
    this.definition = definition;
    this.parts = parts;
  }

  @Override
  public String name() {
    return name;
  }

  TableRules definition() {
    return definition;
  }

  Frame frame() {
    return frame.get();
  }

  /** Returns the rows as they are held, in tables no larger than a piece. */
  List<Table> pieces() {
    return parts.stream().map(Part::rows).toList();
  }

  private Frame combined() {
    return Frame.of(
        parts.isEmpty() ? Columns.copyOfRows(definition.schema(), List.of()) : stack(parts));
  }

  /**
   * Returns this table with more rows, which are computed and have its columns, or throws if they
   * break a rule.
   */
  MemoryTable plus(Table rows) {
    return plus(Pieces.of(rows));
  }

  MemoryTable plus(List<Table> pieces) {
    if (Pieces.rows(pieces) == 0) {
      return this;
    }
    Table rows = Pieces.join(pieces);
    definition.required().forEach(column -> requirePresent(rows, column));
    for (int key = 0; key < definition.keys().size(); key++) {
      requireNew(rows, key);
    }
    List<Part> next = new ArrayList<>(parts);
    for (Table piece : pieces) {
      if (piece.size() > Tuning.piece()) {
        Pieces.cut(piece, Tuning.piece()).forEach(cut -> append(next, cut));
      } else if (!piece.isEmpty()) {
        append(next, piece);
      }
    }
    return new MemoryTable(name, definition, next);
  }

  private void append(List<Part> all, Table rows) {
    int kept = all.size();
    for (long size = rows.size(); kept > 0; size += all.get(--kept).rows.size()) {
      int before = all.get(kept - 1).rows.size();
      if (before > 2 * size || before + size > Tuning.piece()) {
        break;
      }
    }
    all.add(part(rows));
    List<Part> tail = all.subList(kept, all.size());
    if (tail.size() > 1) {
      Table merged = Materializer.table(stack(tail));
      tail.clear();
      all.add(part(merged));
    }
  }

  private Part part(Table rows) {
    return new Part(
        rows, definition.keys().stream().map(key -> new SortedKeys(rows, key)).toList());
  }

  private static Table stack(List<Part> parts) {
    return Combine.of(parts.stream().map(Part::rows).toList(), false);
  }

  private void requirePresent(Table rows, String column) {
    for (Row row : rows.select(column)) {
      if (row.isNull(column)) {
        throw new Refusal(
            "23502", "The column '%s' of '%s' cannot be null".formatted(column, name));
      }
    }
  }

  private void requireNew(Table rows, int key) {
    String[] columns = definition.keys().get(key).toArray(String[]::new);
    if (rows.extent().atMost(2) == 1) {
      Row row = rows.select(columns).get(0);
      List<@Nullable Object> values = new ArrayList<>(row.values().toList());
      if (!values.contains(null)
          && parts.stream().anyMatch(part -> !part.indexes.get(key).find(values).isEmpty())) {
        throw taken(row);
      }
      return;
    }
    Frame keys = Frame.of(rows.select(columns)).dropNulls();
    String count = String.join("", columns) + "_count";
    Frame repeated =
        keys.groupBy(columns).agg(Quire.count().as(count)).filter(Quire.col(count).gt(1));
    for (Frame clashes : List.of(repeated, keys.semiJoin(frame(), columns))) {
      if (!clashes.isEmpty()) {
        throw taken(clashes.select(columns).get(0));
      }
    }
  }

  private Refusal taken(Row key) {
    return new Refusal(
        "23505", "The table '%s' would have two rows with the key %s".formatted(name, key));
  }
}
