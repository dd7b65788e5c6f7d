package quire.core;

import io.vavr.Tuple;
import io.vavr.Tuple2;
import org.jspecify.annotations.Nullable;

/**
 * An immutable pair. Pairs made by {@link #of} compare by value.
 *
 * @param <A> the type of the left half
 * @param <B> the type of the right half
 */
public interface Join<A extends @Nullable Object, B extends @Nullable Object> {
  /** Returns the left half. */
  A a();

  /** Returns the right half. */
  B b();

  /** Returns a pair of two values, either of which may be null. */
  static <A extends @Nullable Object, B extends @Nullable Object> Join<A, B> of(A a, B b) {
    return new Pair<>(a, b);
  }

  /** Returns the pair with the halves of a vavr tuple. */
  static <A, B> Join<A, B> of(Tuple2<A, B> tuple) {
    return of(tuple._1(), tuple._2());
  }

  /** Returns this pair as a vavr tuple. */
  default Tuple2<A, B> toTuple() {
    return Tuple.of(a(), b());
  }
}
