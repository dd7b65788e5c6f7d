package quire.core;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.collections.api.LazyIterable;
import org.eclipse.collections.impl.utility.LazyIterate;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;

/**
 * A size and a function from index to value.
 *
 * <pre>{@code
 * Series<Integer> squares = Series.of(10, i -> i * i);
 * squares.map(n -> n + 1).slice(2, 5).toList();   // [5, 10, 17]
 * }</pre>
 *
 * <p>Every operation that returns a series returns a view: it copies nothing, and keeps its source
 * alive. The function may be called any number of times, from any thread. Series compare by
 * identity.
 *
 * @param <T> the type of the values
 */
public interface Series<T extends @Nullable Object>
    extends Join<Integer, IntFunction<T>>, Iterable<T> {
  /** Returns the number of values. */
  int size();

  /**
   * Returns one value.
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= index < size()}
   */
  T get(int index);

  /** Returns the series of {@code size} values, each computed from its index when it is read. */
  static <T extends @Nullable Object> Series<T> of(int size, IntFunction<? extends T> values) {
    return new FunctionSeries<>(size, values);
  }

  /** Returns a series over a copy of the values. */
  static <T extends @Nullable Object> Series<T> copyOf(Iterable<? extends T> values) {
    List<T> copy = new ArrayList<>();
    values.forEach(copy::add);
    return of(copy.size(), copy::get);
  }

  /** Returns the values of all the parts, one part after the other. */
  @SafeVarargs
  static <T extends @Nullable Object> Series<T> combine(Series<? extends T>... parts) {
    List<Series<? extends T>> list = new ArrayList<>();
    for (Series<? extends T> part : parts) {
      list.add(part);
    }
    return combine(list);
  }

  /** Returns the values of all the parts, one part after the other. */
  static <T extends @Nullable Object> Series<T> combine(List<? extends Series<? extends T>> parts) {
    List<Series<? extends T>> copy = List.copyOf(parts);
    Layout layout = Layout.of(copy.size(), part -> copy.get(part).size());
    return of(
        layout.rows(),
        index -> {
          int part = layout.partOf(index);
          return copy.get(part).get(index - layout.start(part));
        });
  }

  /** Returns the left halves of a series of pairs. */
  static <A extends @Nullable Object> Series<A> left(Series<? extends Join<A, ?>> pairs) {
    return pairs.map(Join::a);
  }

  /** Returns the right halves of a series of pairs. */
  static <B extends @Nullable Object> Series<B> right(Series<? extends Join<?, B>> pairs) {
    return pairs.map(Join::b);
  }

  /** Returns the size, which is the left half of a series. */
  @Override
  default Integer a() {
    return size();
  }

  /** Returns the function from index to value, which is the right half of a series. */
  @Override
  default IntFunction<T> b() {
    return this::get;
  }

  /** Returns whether there are no values. */
  default boolean isEmpty() {
    return size() == 0;
  }

  /** Returns the series of {@code function} applied to each value. */
  default <R extends @Nullable Object> Series<R> map(Function<? super T, ? extends R> function) {
    return of(size(), index -> function.apply(get(index)));
  }

  /**
   * Pairs each value with the one at the same index of {@code other}.
   *
   * @throws QuireException if the sizes differ
   */
  default <U extends @Nullable Object> Series<Join<T, U>> zip(Series<U> other) {
    if (size() != other.size()) {
      throw new QuireException(
          "Cannot zip a series of "
              + size()
              + " values with one of "
              + other.size()
              + "; slice the longer one first");
    }
    return of(size(), index -> Join.of(get(index), other.get(index)));
  }

  /**
   * Returns the values {@code from} (inclusive) to {@code to} (exclusive).
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= from <= to <= size()}
   */
  default Series<T> slice(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    return of(to - from, index -> get(from + index));
  }

  /** Returns the values, last first. */
  default Series<T> reverse() {
    int size = size();
    return of(size, index -> get(size - 1 - index));
  }

  /**
   * Returns the values at the given indexes, which may repeat.
   *
   * @throws IndexOutOfBoundsException if an index is outside this series
   */
  default Series<T> gather(int... indexes) {
    int[] copy = indexes.clone();
    for (int index : copy) {
      Objects.checkIndex(index, size());
    }
    return of(copy.length, index -> get(copy[index]));
  }

  /** Folds the values, first to last, into one result. */
  default <R extends @Nullable Object> R fold(R initial, BiFunction<R, ? super T, R> step) {
    R result = initial;
    for (T value : this) {
      result = step.apply(result, value);
    }
    return result;
  }

  /** Returns a sequential stream of the values. */
  default Stream<T> stream() {
    return StreamSupport.stream(this::spliterator, Spliterator.ORDERED, false);
  }

  /** Copies the values into an unmodifiable list, which may hold nulls. */
  default List<T> toList() {
    return stream().toList();
  }

  /**
   * Returns a lazy view with the Eclipse Collections API, such as {@code rich().select(test)}. It
   * copies nothing, and reads this series each time that it is iterated.
   */
  default LazyIterable<T> rich() {
    return LazyIterate.adapt(this);
  }

  @Override
  default Spliterator<T> spliterator() {
    return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
  }

  @Override
  default Iterator<T> iterator() {
    return IntStream.range(0, size()).mapToObj(this::get).iterator();
  }
}
