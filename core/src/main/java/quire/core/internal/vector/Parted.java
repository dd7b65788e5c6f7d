package quire.core.internal.vector;

import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;

/**
 * The size of a table whose columns are each a {@link Concat} over one layout. Such a table may
 * have any number of rows.
 */
public interface Parted extends Extent {
  /** Returns the layout, the same each time. */
  Layout layout();

  /** Returns whether the layout can be had with no more work. */
  boolean isMeasured();

  @Override
  default int atMost(int limit) {
    return layout().atMost(limit);
  }

  @Override
  default boolean isKnown() {
    return isMeasured() && !Tuning.isLarge(layout().total());
  }

  @Override
  default boolean mayBeLarge() {
    return !isKnown();
  }

  @Override
  default @Nullable Layout largeParts() {
    return Tuning.isLarge(layout().total()) ? layout() : null;
  }

  /** Returns the size of known parts. */
  static Extent of(Layout layout) {
    return new Parted() {
      @Override
      public Layout layout() {
        return layout;
      }

      @Override
      public boolean isMeasured() {
        return true;
      }
    };
  }
}
