package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Gate;
import quire.core.internal.runtime.Once;

/**
 * Divides a large table into ordinary ones, and stacks such pieces again. Rows are numbered by ints
 * everywhere, so this is how more of them are handled.
 */
public final class Pieces {
  private Pieces() {}

  /** Returns a table's rows as consecutive tables: itself, unless it is large. */
  public static List<Table> of(Table table) {
    Layout all = table.extent().mayBeLarge() ? table.extent().largeParts() : null;
    if (all == null) {
      return List.of(table);
    }
    List<Table> pieces = new ArrayList<>();
    for (int from = 0, to = 0; from < all.parts(); from = to) {
      long rows = all.size(to++);
      for (; to < all.parts() && rows + all.size(to) <= Tuning.piece(); to++) {
        rows += all.size(to);
      }
      int first = from;
      Layout some = Layout.of(to - from, part -> all.size(first + part));
      List<Vector> columns = new ArrayList<>();
      for (Vector vector : table.vectors()) {
        Vector own = vector.ofParts(all, first, some);
        if (own == null) {
          return List.of(table);
        }
        columns.add(own);
      }
      if (some.rows() > 0) {
        pieces.addAll(cut(new Table(table.schema(), columns, some.rows()), Tuning.piece()));
      }
    }
    return pieces;
  }

  /** Applies a lazy operation that looks at one row at a time to a table of any size. */
  public static Table map(Table table, UnaryOperator<Table> operation) {
    Table whole = operation.apply(table);
    if (!table.extent().mayBeLarge()) {
      return whole;
    }
    Table lazy =
        Deferred.table(
            whole.schema(),
            () -> {
              List<Table> pieces = of(table);
              return pieces.size() == 1
                  ? whole
                  : stack(whole.schema(), () -> pieces.stream().map(operation).iterator());
            },
            true);
    List<Vector> columns = new ArrayList<>();
    for (Vector model : whole.vectors()) {
      Vector values = lazy.vector(columns.size());
      columns.add(new Deferred(model.type(), () -> values, model));
    }
    return new Table(whole.schema(), columns, lazy.extent());
  }

  /** Returns slices of so many rows and a shorter last one, or the table itself if it is empty. */
  public static List<Table> cut(Table table, int rows) {
    Layout cuts = Layout.uniform(table.size(), rows);
    return cuts.parts() == 0
        ? List.of(table)
        : IntStream.range(0, cuts.parts())
            .mapToObj(cut -> table.slice(cuts.start(cut), cuts.end(cut)))
            .toList();
  }

  /** Returns the rows of tables with the same columns, which are made only as they are needed. */
  public static Table stack(Schema schema, Iterable<Table> pieces) {
    Pulled pulled = new Pulled(pieces);
    return new Table(
        schema,
        schema.fields().stream()
            .map(
                field ->
                    new Deferred(
                        field.type(),
                        () -> {
                          Layout layout = pulled.layout();
                          return Concat.of(
                              field.type(),
                              () -> layout,
                              pulled.tables.stream()
                                  .map(piece -> piece.vector(field.name()))
                                  .toList());
                        }))
            .toList(),
        pulled);
  }

  /** The size of pieces, which takes no more of them than an answer needs. */
  private static final class Pulled implements Parted {
    private final Iterable<Table> pieces;
    private final Gate gate = new Gate();
    private final List<Table> tables = new ArrayList<>();
    private final Once<Layout> layout;
    private @Nullable Iterator<Table> rest;
    private long rows;

    Pulled(Iterable<Table> pieces) {
      this.pieces = pieces;
      layout =
          new Once<>(
              () -> {
                pull(Long.MAX_VALUE);
                return Layout.ofAnySize(tables.size(), part -> tables.get(part).size());
              });
    }

    private long pull(long wanted) {
      return gate.pass(
          () -> {
            // After a failure, the pieces are begun again and those in hand are passed over.
            Iterator<Table> next =
                rest == null ? io.vavr.collection.Iterator.ofAll(pieces).drop(tables.size()) : rest;
            rest = null;
            while (rows < wanted && next.hasNext()) {
              Table piece = next.next();
              rows += piece.size();
              tables.add(piece);
            }
            rest = next;
            return rows;
          });
    }

    @Override
    public int atMost(int limit) {
      if (layout.isDone()) {
        return layout.get().atMost(limit);
      }
      // A refusal names the size, if that is not much more work.
      long found = pull(limit == Integer.MAX_VALUE ? 2L * limit : limit + 1L);
      return found <= limit
          ? layout.get().rows()
          : limit == Integer.MAX_VALUE ? Layout.checkRows(found) : limit;
    }

    @Override
    public Layout layout() {
      return layout.get();
    }

    @Override
    public boolean isMeasured() {
      return layout.isDone();
    }
  }
}
