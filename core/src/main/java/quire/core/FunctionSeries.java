package quire.core;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The plain {@link Series}. */
final class FunctionSeries<T extends @Nullable Object> implements Series<T> {
  private final int size;
  private final IntFunction<? extends T> values;

  FunctionSeries(int size, IntFunction<? extends T> values) {
    if (size < 0) {
      throw new QuireException("The size of a series cannot be negative: " + size);
    }
    this.size = size;
    this.values = values;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public T get(int index) {
    return values.apply(Objects.checkIndex(index, size));
  }

  @Override
  public String toString() {
    return "Series of " + size + " values; toList() computes them";
  }
}
