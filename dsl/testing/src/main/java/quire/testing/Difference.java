package quire.testing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.Row;
import quire.core.Schema;
import quire.dsl.internal.render.Render;
import quire.dsl.internal.render.Terminal;

/** Compares two cursors of the same names and types, row by row, and shows where they differ. */
final class Difference {
  private static final int MOST_ROWS = 20;
  private static final int MOST_COLUMNS = 12;
  private static final int KEY_COLUMNS = 3;

  /** One line of the report. A row that one side lacks is null there. */
  private record Line(
      int number, @Nullable List<?> actual, @Nullable List<?> expected, boolean differs) {}

  private final Schema schema;
  private final double tolerance;
  private final List<Line> lines = new ArrayList<>();
  private final BitSet columns = new BitSet();
  private int rows;

  Difference(Schema schema, double tolerance) {
    this.schema = schema;
    this.tolerance = tolerance;
  }

  /** Pairs rows by position. */
  Optional<String> inOrder(Cursor actual, Cursor expected) {
    return compare(actual, expected, Comparator.comparingInt(row -> 0), true);
  }

  /** Pairs the rows of two cursors that are sorted by {@code keys}, ascending. */
  Optional<String> merged(Cursor actual, Cursor expected, int[] keys) {
    Comparator<List<?>> order =
        (a, b) -> {
          for (int key : keys) {
            if (!same(a.get(key), b.get(key))) {
              return order(a.get(key), b.get(key));
            }
          }
          return 0;
        };
    return compare(actual, expected, order, false);
  }

  private Optional<String> compare(
      Cursor actual, Cursor expected, Comparator<List<?>> order, boolean numbered) {
    Iterator<Row> left = actual.iterator();
    Iterator<Row> right = expected.iterator();
    boolean small = Math.max(actual.size(), expected.size()) <= MOST_ROWS;
    List<?> a = next(left);
    List<?> b = next(right);
    for (int number = 0; a != null || b != null; number++) {
      int first = a == null ? 1 : b == null ? -1 : order.compare(a, b);
      note(number, first <= 0 ? a : null, first >= 0 ? b : null, small);
      a = first <= 0 ? next(left) : a;
      b = first >= 0 ? next(right) : b;
    }
    if (rows == 0) {
      return Optional.empty();
    }
    String sizes =
        actual.size() == expected.size()
            ? ""
            : "Expected " + Render.count(expected.size(), "row") + ", not " + actual.size() + ". ";
    return Optional.of(
        sizes
            + "The frames differ in "
            + Render.count(rows, "row")
            + (rows > lines.size() ? ", of which these are the first" : "")
            + ":\n"
            + table(numbered));
  }

  private static @Nullable List<?> next(Iterator<Row> rows) {
    return rows.hasNext() ? rows.next().values().toList() : null;
  }

  private void note(int number, @Nullable List<?> a, @Nullable List<?> b, boolean small) {
    boolean differs = a == null || b == null;
    for (int i = 0; a != null && b != null && i < a.size(); i++) {
      if (!same(a.get(i), b.get(i))) {
        differs = true;
        columns.set(i, columns.get(i) || rows < MOST_ROWS);
      }
    }
    rows += differs ? 1 : 0;
    if (small || (differs && rows <= MOST_ROWS)) {
      lines.add(new Line(number, a, b, differs));
    }
  }

  private String table(boolean numbered) {
    int[] shown =
        IntStream.range(0, schema.size())
            .filter(i -> schema.size() <= MOST_COLUMNS || i < KEY_COLUMNS || columns.get(i))
            .limit(MOST_COLUMNS)
            .toArray();
    List<List<String>> table = new ArrayList<>();
    table.add(new ArrayList<>(Literal.header(Schema.of(schema.gather(shown).toList()))));
    table.get(0).add(0, numbered ? "  row" : "");
    for (Line line : lines) {
      String mark =
          line.actual() == null ? " missing" : line.expected() == null ? " unexpected" : "";
      List<String> cells = new ArrayList<>();
      cells.add((line.differs() ? ">" : " ") + (numbered ? " " + line.number() : "") + mark);
      IntStream.of(shown).forEach(i -> cells.add(cell(line, i)));
      table.add(cells);
    }
    return Literal.align(table);
  }

  private String cell(Line line, int i) {
    List<?> a = line.actual() != null ? line.actual() : requireNonNull(line.expected());
    List<?> b = Objects.requireNonNullElse(line.expected(), a);
    return same(a.get(i), b.get(i))
        ? Terminal.fit(Literal.spell(a.get(i)), 40)
        : "[" + Literal.spell(a.get(i)) + ", expected " + Literal.spell(b.get(i)) + "]";
  }

  /** NaN equals NaN, and the two zeros are equal, as they are as keys. */
  private boolean same(@Nullable Object a, @Nullable Object b) {
    if ((a instanceof Double || a instanceof Float) && b instanceof Number other) {
      double x = ((Number) a).doubleValue();
      double y = other.doubleValue();
      return a.equals(b)
          || (Double.isFinite(x)
              && Double.isFinite(y)
              && Math.abs(x - y) <= tolerance * Math.max(1, Math.abs(y)));
    }
    Collection<?> left = parts(a);
    Collection<?> right = parts(b);
    return (left == null || right == null)
        ? Objects.deepEquals(a, b)
        : Arrays.equals(left.toArray(), right.toArray(), (x, y) -> same(x, y) ? 0 : 1);
  }

  private static @Nullable Collection<?> parts(@Nullable Object value) {
    return value instanceof Map<?, ?> struct
        ? struct.values()
        : value instanceof List<?> list ? list : null;
  }

  /** The order of an ascending sort. */
  @SuppressWarnings("unchecked") // Both values come from columns of one type.
  private int order(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null);
    }
    Collection<?> parts = parts(a);
    if (parts != null) {
      return Arrays.compare(
          parts.toArray(),
          requireNonNull(parts(b)).toArray(),
          (x, y) -> same(x, y) ? 0 : order(x, y));
    }
    if (a instanceof String text) {
      return Arrays.compare(text.codePoints().toArray(), ((String) b).codePoints().toArray());
    }
    return a instanceof byte[] bytes
        ? Arrays.compareUnsigned(bytes, (byte[]) b)
        : ((Comparable<Object>) a).compareTo(b);
  }
}
