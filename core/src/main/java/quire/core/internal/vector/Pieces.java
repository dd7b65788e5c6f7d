package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.TooManyRows;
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
    for (List<Integer> parts :
        pack(IntStream.range(0, all.parts()).boxed().toList(), all::size, Tuning.piece())) {
      int first = parts.get(0);
      Layout some = Layout.of(parts.size(), part -> all.size(first + part));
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

  /** Divides a list into at least one stretch, each of one item or of no more than so many rows. */
  public static <T> List<List<T>> pack(List<T> items, ToIntFunction<T> size, long most) {
    List<List<T>> stretches = new ArrayList<>();
    int from = 0;
    long rows = 0;
    for (int to = 0; to < items.size(); to++) {
      rows += size.applyAsInt(items.get(to));
      if (rows > most && to > from) {
        stretches.add(items.subList(from, to));
        from = to;
        rows = size.applyAsInt(items.get(to));
      }
    }
    stretches.add(items.subList(from, items.size()));
    return stretches;
  }

  /**
   * Stacks small neighbours, since work on ranges grows with the square of the pieces. Rows that
   * are few enough become one table.
   */
  public static List<Table> fewer(List<Table> pieces) {
    if (pieces.size() == 1) {
      return pieces;
    }
    long most = Tuning.isLarge(rows(pieces)) ? Tuning.range() : Long.MAX_VALUE;
    return pack(pieces, Table::size, most).stream().map(Pieces::concat).toList();
  }

  public static long rows(List<Table> pieces) {
    return pieces.stream().mapToLong(Table::size).sum();
  }

  /** Returns at least one table, all with the same columns and few enough rows, as one. */
  public static Table concat(List<Table> pieces) {
    List<Table> some = pieces.stream().filter(piece -> !piece.isEmpty()).toList();
    if (some.size() < 2) {
      return some.isEmpty() ? pieces.get(0) : some.get(0);
    }
    Layout layout = Layout.of(some.size(), part -> some.get(part).size());
    Schema schema = some.get(0).schema();
    return new Table(
        schema,
        schema.fields().stream().map(field -> column(field, layout, some)).toList(),
        layout.rows());
  }

  private static Vector column(Field field, Layout layout, List<Table> pieces) {
    return Concat.of(
        field.type(),
        () -> layout,
        pieces.stream().map(piece -> piece.vector(field.name())).toList());
  }

  /** Returns those rows of some pieces that lie from one number up to another. */
  public static Table slice(List<Table> pieces, long from, long to) {
    List<Table> some = new ArrayList<>(List.of(pieces.get(0).head(0)));
    long start = 0;
    for (Table piece : pieces) {
      long first = Math.max(0, from - start);
      long last = Math.min(piece.size(), to - start);
      if (first < last) {
        some.add(piece.slice((int) first, (int) last));
      }
      start += piece.size();
    }
    return concat(some);
  }

  /** Cuts the rows of some pieces anew, into the sizes that others have. */
  public static List<Table> like(List<Table> sizes, List<Table> pieces) {
    List<Table> cut = new ArrayList<>();
    long from = 0;
    for (Table model : sizes) {
      cut.add(slice(pieces, from, from + model.size()));
      from += model.size();
    }
    return cut;
  }

  /** Applies a lazy operation that looks at one row at a time to a table of any size. */
  public static Table map(Table table, UnaryOperator<Table> operation) {
    Table whole = operation.apply(table);
    return either(
        table,
        whole,
        pieces ->
            stack(
                whole.schema(),
                () ->
                    io.vavr.collection.Iterator.ofAll(pieces)
                        .flatMap(piece -> fitting(piece, operation))));
  }

  /** Halves a piece whose result has too many rows. */
  private static List<Table> fitting(Table piece, UnaryOperator<Table> operation) {
    Table result = operation.apply(piece);
    try {
      return List.of(result.head(result.size()));
    } catch (TooManyRows e) {
      if (piece.size() < 2) {
        throw e;
      }
      return cut(piece, (piece.size() + 1) / 2).stream()
          .flatMap(half -> fitting(half, operation).stream())
          .toList();
    }
  }

  /**
   * Returns the lazy result of an operation on a table, unless the table turns out to be large.
   *
   * @param ofPieces then gives the same columns, from the table's pieces
   */
  public static Table either(Table table, Table whole, Function<List<Table>, Table> ofPieces) {
    if (!table.extent().mayBeLarge()) {
      return whole;
    }
    Table lazy =
        Deferred.table(
            whole.schema(),
            () -> {
              List<Table> pieces = of(table);
              return pieces.size() == 1 ? whole : ofPieces.apply(pieces);
            },
            true);
    List<Vector> columns = new ArrayList<>();
    for (Vector model : whole.vectors()) {
      Vector values = lazy.vector(columns.size());
      columns.add(new Deferred(model.type(), () -> values, model));
    }
    return new Table(whole.schema(), columns, lazy.extent());
  }

  public static Table tail(Table table, int count) {
    return either(
        table, table.tail(count), pieces -> slice(pieces, rows(pieces) - count, Long.MAX_VALUE));
  }

  public static Table reverse(Table table) {
    return either(
        table,
        table.reverse(),
        pieces ->
            stack(
                table.schema(),
                io.vavr.collection.List.ofAll(pieces).reverse().map(Table::reverse)));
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
                    new Deferred(field.type(), () -> column(field, pulled.layout(), pulled.tables)))
            .toList(),
        pulled);
  }

  /** As {@link #concat}, for tables that may have any number of rows between them. */
  public static Table join(List<Table> pieces) {
    return Tuning.isLarge(rows(pieces)) ? stack(pieces.get(0).schema(), pieces) : concat(pieces);
  }

  /** Returns some rows of some pieces, cut anew as {@link Layout#pieces} has it. */
  public static List<Table> recut(List<Table> pieces, long from, long rows, int unit) {
    Layout cuts = Layout.pieces(rows, unit);
    return IntStream.range(0, cuts.parts())
        .mapToObj(
            cut -> {
              long first = from + cuts.firstOfPiece(cut);
              return slice(pieces, first, first + cuts.size(cut));
            })
        .toList();
  }

  /** Divides the stretches of a file into those of each piece. There is one, unless it is large. */
  public static <T> List<List<T>> divide(List<T> stretches, ToIntFunction<T> size) {
    return Tuning.isLarge(stretches.stream().mapToLong(size::applyAsInt).sum())
        ? pack(stretches, size, Tuning.piece())
        : List.of(stretches);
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
