package quire.core.internal.vector;

import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Once;

/**
 * Text that hides its dictionary if it has far fewer rows than that has entries. A function of it
 * is then computed for the rows, and not for all the entries.
 */
public final class FewTexts extends View {
  private static final int ENTRIES_PER_ROW = 4;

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
                  all == null || all.size() <= Tuning.batch() ? 0 : all.size() / ENTRIES_PER_ROW;
              return enough > 0 && rows.isKnown() && rows.atMost(enough) < enough;
            });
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
