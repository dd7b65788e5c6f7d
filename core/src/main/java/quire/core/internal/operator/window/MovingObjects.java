package quire.core.internal.operator.window;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Named;

/** The measures that work on the boxed values of a window: users' functions, and joining text. */
public final class MovingObjects extends Measure {
  private final Function<Named, Recipe> recipe;

  private MovingObjects(Function<Named, Recipe> recipe) {
    this.recipe = recipe;
  }

  /** Combines values by an associative function, which it calls a few times for each row. */
  public static <T> Measure reducing(Class<T> javaClass, BinaryOperator<T> reducer) {
    return new MovingObjects(
        column -> {
          Types.requireClass(column.field(), javaClass);
          return new Recipe(
              column.type(),
              List.of(column.vector()),
              (rows, reach) ->
                  Slider.prepare(rows, reach, 1, () -> new Reduced<>(column, rows, reducer)));
        });
  }

  /** Calls a function on the values of each window, which must fit in the heap. */
  public static <T> Measure applying(
      Class<T> javaClass,
      DataType type,
      Function<? super List<T>, ? extends @Nullable Object> function) {
    return new MovingObjects(
        column -> {
          Types.requireClass(column.field(), javaClass);
          return new Recipe(
              type,
              List.of(column.vector()),
              (rows, reach) -> () -> new Listed<T>(column, rows, type, function));
        });
  }

  /** Joins the texts of each window. */
  public static Measure joining(String separator) {
    return applying(String.class, DataType.STRING, texts -> String.join(separator, texts));
  }

  @Override
  Recipe recipe(List<Named> operands) {
    return recipe.apply(operands.get(0));
  }

  @Override
  boolean mayFail(Named operand) {
    return true;
  }

  @Override
  public String toString() {
    return "<lambda>";
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The class has been checked.
  private static <T> T value(Named column, ColumnReader reader, int i) {
    return (T) requireNonNull(Values.get(column.type(), reader.batch, i));
  }

  private static QuireException failure(
      Named column, long row, List<?> values, RuntimeException cause) {
    Parallel.checkInterrupt();
    return new QuireException(
        "The function of a rolling window of '%s' failed at row %s, on %s: %s"
            .formatted(
                column.name(), row, Names.list(values.stream().map(Texts::of).toList()), cause),
        cause);
  }

  private static final class Reduced<T> extends Total {
    private final Named column;
    private final Lineup rows;
    private final BinaryOperator<T> reducer;
    private @Nullable T value;
    private long last;

    Reduced(Named column, Lineup rows, BinaryOperator<T> reducer) {
      this.column = column;
      this.rows = rows;
      this.reducer = reducer;
    }

    @Override
    void clear() {
      count = 0;
    }

    @Override
    void set(ColumnReader row, int i) {
      count = 1;
      value = value(column, row, i);
      last = row.position(i);
    }

    @Override
    @SuppressWarnings("unchecked")
    void merge(Total first, Total second) {
      Reduced<T> a = (Reduced<T>) first;
      Reduced<T> b = (Reduced<T>) second;
      Reduced<T> later = b.count > 0 ? b : a;
      try {
        value =
            a.count > 0 && b.count > 0
                ? requireNonNull(
                    reducer.apply(requireNonNull(a.value), requireNonNull(b.value)), "it gave null")
                : later.value;
      } catch (RuntimeException e) {
        throw failure(column, rows.rowAt(later.last), Arrays.asList(a.value, b.value), e);
      }
      last = later.last;
      count = a.count + b.count;
    }

    @Override
    void emit(Batch out, int i) {
      Values.set(column.field(), out, i, value);
    }
  }

  /** Boxes each value once, and shows the function a part of an array that is never changed. */
  private static final class Listed<T> implements Measurer {
    private final Named column;
    private final Lineup rows;
    private final Field result;
    private final Function<? super List<T>, ? extends @Nullable Object> function;
    private final ColumnReader entering;
    private final ColumnReader leaving;
    private Object[] values = new Object[0];
    private int head;
    private int tail;
    private long start;
    private long end;

    Listed(
        Named column,
        Lineup rows,
        DataType type,
        Function<? super List<T>, ? extends @Nullable Object> function) {
      this.column = column;
      this.rows = rows;
      this.function = function;
      result = Field.of(column.name(), type);
      entering = rows.column(0).reader();
      leaving = rows.column(0).reader();
    }

    @Override
    @SuppressWarnings("unchecked")
    public void add(long position, long from, long to, int least, WindowOutput out) {
      Parallel.checkInterrupt();
      slide(from, to);
      if (tail - head < Math.max(1, least)) {
        out.addNulls(1);
        return;
      }
      List<T> window =
          (List<T>) Collections.unmodifiableList(Arrays.asList(values).subList(head, tail));
      Object value;
      try {
        value = function.apply(window);
      } catch (RuntimeException e) {
        throw failure(column, rows.rowAt(position), window, e);
      }
      Values.set(result, out.batch, out.next(), value);
    }

    private void slide(long from, long to) {
      if (from < start || to < end || from >= end) {
        head = tail;
        start = from;
        end = from;
      }
      for (; start < from; start++) {
        head += leaving.isNull(start) ? 0 : 1;
      }
      for (; end < to; end++) {
        int i = entering.seek(end);
        if (!entering.batch.isNull(i)) {
          if (tail == values.length) {
            values = Arrays.copyOfRange(values, head, tail + Math.max(16, tail - head));
            tail -= head;
            head = 0;
          }
          values[tail++] = value(column, entering, i);
        }
      }
    }
  }
}
