package quire.core.internal.vector;

import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Once;

/** The number of rows in a table, which may take work to find out. */
public interface Extent {
  /** Returns the smaller of the size and {@code limit}, doing no more work than that needs. */
  int atMost(int limit);

  /** Returns whether {@link #size} can be had with no more work. */
  boolean isKnown();

  default int size() {
    return atMost(Integer.MAX_VALUE);
  }

  /** Returns the size, also where {@link #size} refuses it. */
  default long rowCount() {
    Layout parts = mayBeLarge() ? largeParts() : null;
    return parts == null ? size() : parts.total();
  }

  /** Returns false if {@link #largeParts} is sure to give none. It takes no work. */
  default boolean mayBeLarge() {
    return false;
  }

  /** Returns the parts of a table that is to be taken a {@linkplain Pieces piece} at a time. */
  default @Nullable Layout largeParts() {
    return null;
  }

  /** Returns a known size. */
  static Extent of(int size) {
    return of(limit -> Math.min(limit, size), () -> true);
  }

  /** Returns a size that is computed on first use. */
  static Extent lazy(IntSupplier size) {
    Once<Integer> once = new Once<>(size::getAsInt);
    return of(limit -> Math.min(limit, once.get()), once::isDone);
  }

  /** Returns the extent with these two methods. */
  static Extent of(IntUnaryOperator atMost, BooleanSupplier isKnown) {
    return new Extent() {
      @Override
      public int atMost(int limit) {
        return atMost.applyAsInt(limit);
      }

      @Override
      public boolean isKnown() {
        return isKnown.getAsBoolean();
      }
    };
  }

  /**
   * Returns a size that follows from this one: at once if this is known, otherwise on first use.
   */
  default Extent map(IntUnaryOperator function) {
    return isKnown() ? of(function.applyAsInt(size())) : lazy(() -> function.applyAsInt(size()));
  }
}
