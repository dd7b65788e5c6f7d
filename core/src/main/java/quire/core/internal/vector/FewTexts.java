package quire.core.internal.vector;

import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Once;

/**
 * Text that hides a large dictionary whose entries seldom repeat in its rows. A function of it is
 * then computed for the rows that are read, and not for all the entries.
 */
public final class FewTexts extends View {
  private static final int ROWS_PER_ENTRY = 2;

  private final Vector source;
  private final Once<Boolean> hidden;

  public FewTexts(Vector source, Extent rows) {
    super(source);
    this.source = source;
    hidden =
        new Once<>(
            () -> {
              Dictionary all = source.dictionary();
              int enough =
                  all == null || all.size() <= Tuning.batch()
                      ? 0
                      : ROWS_PER_ENTRY * Math.min(all.size(), 1 << 29);
              return enough > 0 && rows.isKnown() && rows.atMost(enough) < enough;
            });
  }

  public boolean hides() {
    return hidden.get();
  }

  @Override
  public int depth() {
    return source.depth();
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return hidden.get() ? null : source.dictionary();
  }
}
