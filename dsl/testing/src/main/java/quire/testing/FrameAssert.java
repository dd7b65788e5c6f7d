package quire.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Render;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;

/**
 * AssertJ assertions about a frame. Frames are equal if they have the same names, types and values,
 * in the same order. NaN equals NaN, the two zeros are equal, and metadata is ignored. A failure
 * shows the differing cells in place.
 */
public final class FrameAssert extends AbstractAssert<FrameAssert, Cursor> {
  private static final String UPDATE = "quire.golden.update";

  private double tolerance;
  private boolean anyOrder;

  FrameAssert(Cursor actual) {
    super(actual, FrameAssert.class);
  }

  /**
   * Lets a FLOAT or DOUBLE differ in the comparisons that follow: by {@code tolerance} times the
   * size of the expected value, or by {@code tolerance} itself where that size is below 1.
   */
  public FrameAssert withTolerance(double tolerance) {
    if (!(tolerance >= 0)) {
      throw new QuireException("A tolerance is 0 or more, not " + tolerance);
    }
    this.tolerance = tolerance;
    return this;
  }

  /** Lets rows come in any order in the comparisons that follow. Repeated rows still count. */
  public FrameAssert ignoringRowOrder() {
    anyOrder = true;
    return this;
  }

  /** Verifies that the frame equals a cursor, or the table that a string spells as a literal. */
  @Override
  public FrameAssert isEqualTo(Object expected) {
    isNotNull();
    return check(difference(actual, cursor(expected)));
  }

  /** Verifies that the frame differs from a cursor or a literal. */
  @Override
  public FrameAssert isNotEqualTo(Object other) {
    isNotNull();
    return check(
        difference(actual, cursor(other)).isPresent(),
        () -> "Expected the frames to differ, but both are\n" + Render.text(Table.of(actual)));
  }

  /** Verifies the number of rows. */
  public FrameAssert hasSize(int rows) {
    isNotNull();
    return check(
        actual.size() == rows,
        () -> "Expected " + Render.count(rows, "row") + ", not\n" + Render.text(Table.of(actual)));
  }

  /** Verifies that there are no rows. */
  public FrameAssert isEmpty() {
    return hasSize(0);
  }

  /** Verifies the names and types of all columns, in order. */
  public FrameAssert hasSchema(Schema expected) {
    isNotNull();
    return check(difference(actual.schema(), expected));
  }

  /** Verifies the names and types of all columns, given as in {@code id:LONG | day:DATE}. */
  public FrameAssert hasSchema(String header) {
    return hasSchema(Literal.schema(header));
  }

  /** Verifies the names of all columns, in order. */
  public FrameAssert hasColumnNames(String... names) {
    isNotNull();
    List<String> found = actual.schema().names();
    return check(
        found.equals(List.of(names)),
        () -> "Expected the columns " + List.of(names) + ", not " + Names.list(found));
  }

  /** Verifies that there is a column of this name and type. */
  public FrameAssert hasColumn(String name, DataType type) {
    return check(difference(only(name).schema(), Schema.of(Field.of(name, type))));
  }

  /** Verifies all values of a column. Numbers may be of any class that its type holds exactly. */
  public FrameAssert hasValues(String name, @Nullable Object... values) {
    Cursor column = only(name);
    Column expected;
    try {
      expected = Column.of(name, column.column(0).type(), Arrays.asList(values));
    } catch (QuireException e) {
      throw failure("%s", e.getMessage());
    }
    return check(difference(column, Cursor.of(expected)));
  }

  /** Verifies that the named columns, or all if none is named, hold no null. */
  public FrameAssert hasNoNulls(String... names) {
    isNotNull();
    for (String name : names.length == 0 ? actual.schema().names() : List.of(names)) {
      int row = 0;
      for (Object value : only(name).column(0)) {
        if (value == null) {
          throw failure("Column '%s' is null in row %s", name, row);
        }
        row++;
      }
    }
    return this;
  }

  /**
   * Verifies that the frame equals the literal in a file. With {@code -Dquire.golden.update=true},
   * a file that is missing or differs is written instead.
   */
  public FrameAssert matchesGolden(Path file) {
    isNotNull();
    boolean update = Boolean.getBoolean(UPDATE);
    Optional<String> problem;
    try {
      problem =
          difference(actual, Literal.parse(Files.readString(file).replaceFirst("^\uFEFF", "")));
    } catch (IOException e) {
      problem = Optional.of(FileErrors.of("read", file, e).getMessage() + "\n");
    } catch (QuireException e) {
      problem = Optional.of(e.getMessage() + "\n");
    }
    if (update && problem.isPresent()) {
      AtomicFile.write(file, temporary -> Files.writeString(temporary, Literal.format(actual)));
      return this;
    }
    return check(
        problem.map(text -> text + "To write " + file + ", run with -D" + UPDATE + "=true"));
  }

  /** Verifies that the frame equals the literal in a file, as {@link #matchesGolden(Path)} does. */
  public FrameAssert matchesGolden(String file) {
    return matchesGolden(Path.of(file));
  }

  private Cursor only(String name) {
    isNotNull();
    try {
      return actual.select(name);
    } catch (QuireException e) {
      throw failure("%s", e.getMessage());
    }
  }

  private static Cursor cursor(@Nullable Object expected) {
    if (expected instanceof Cursor cursor) {
      return cursor;
    }
    if (expected instanceof String literal) {
      return Literal.parse(literal);
    }
    throw new QuireException(
        "A frame is compared with a cursor or a literal, not with " + expected);
  }

  private Optional<String> difference(Cursor found, Cursor expected) {
    Schema schema = found.schema();
    Optional<String> columns = difference(schema, expected.schema());
    if (columns.isPresent()) {
      return columns;
    }
    Difference difference = new Difference(schema, tolerance);
    if (!anyOrder || schema.isEmpty()) {
      return difference.inOrder(found, expected);
    }
    // Floats sort last, so that a difference within the tolerance seldom changes the order.
    int[] keys =
        IntStream.range(0, schema.size())
            .boxed()
            .sorted(Comparator.comparing(i -> schema.get(i).type().isFloating()))
            .mapToInt(Integer::intValue)
            .toArray();
    String[] names = schema.gather(keys).map(Field::name).stream().toArray(String[]::new);
    return difference.merged(Frame.of(found).sort(names), Frame.of(expected).sort(names), keys);
  }

  private static Optional<String> difference(Schema found, Schema expected) {
    List<String> mine = Literal.header(found);
    List<String> theirs = Literal.header(expected);
    if (mine.equals(theirs)) {
      return Optional.empty();
    }
    List<String> missing = without(theirs, mine);
    List<String> unexpected = without(mine, theirs);
    return Optional.of(
        missing.isEmpty() && unexpected.isEmpty()
            ? "Expected the columns in the order %s, not %s\n"
                .formatted(Names.list(expected.names()), Names.list(found.names()))
            : "The columns differ.\nmissing:    %s\nunexpected: %s\n"
                .formatted(Names.list(missing), Names.list(unexpected)));
  }

  private static List<String> without(List<String> all, List<String> others) {
    Set<String> set = Set.copyOf(others);
    return all.stream().filter(item -> !set.contains(item)).toList();
  }

  private FrameAssert check(Optional<String> problem) {
    return check(problem.isEmpty(), problem::orElseThrow);
  }

  private FrameAssert check(boolean holds, Supplier<String> problem) {
    if (!holds) {
      throw failure("%s", problem.get());
    }
    return this;
  }
}
