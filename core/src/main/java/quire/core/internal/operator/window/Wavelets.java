package quire.core.internal.operator.window;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Table;

/**
 * The ranks of windows in a column that is too long for one {@link Wavelet}. Stretches of it that
 * overlap by half get one each, when a window first lies in them.
 */
final class Wavelets implements MovingQuantile.Ranked {
  private record Stretch(long from, long to) {}

  private final Function<Stretch, Wavelet> wavelets;
  private Stretch stretch = new Stretch(0, 0);
  private MovingQuantile.@Nullable Ranked window;

  private Wavelets(Function<Stretch, Wavelet> wavelets) {
    this.wavelets = wavelets;
  }

  /** Returns the maker of each thread's window over some order keys. */
  static Supplier<MovingQuantile.Ranked> of(Track keys, String name) {
    if (keys.parts().size() == 1) {
      return new Wavelet(keys.parts().get(0), keys.spans().rows(0))::window;
    }
    Map<Stretch, Once<Wavelet>> made = new ConcurrentHashMap<>();
    return () ->
        new Wavelets(
            stretch ->
                made.computeIfAbsent(stretch, any -> new Once<>(() -> make(keys, stretch, name)))
                    .get());
  }

  private static Wavelet make(Track keys, Stretch stretch, String name) {
    if (stretch.to - stretch.from > Tuning.most()) {
      throw new QuireException(
          "In so large a group, a moving quantile of '%s' can cover %s rows; take a shorter window"
              .formatted(name, 2L * Tuning.piece()));
    }
    Table values = keys.slice(stretch.from, stretch.to);
    return new Wavelet(values.vector(0), values.size());
  }

  @Override
  public int cover(long start, long end) {
    if (start == end) {
      return 0;
    }
    for (long half = Tuning.piece(); start < stretch.from || end > stretch.to; half *= 2) {
      stretch = new Stretch(start - start % half, start - start % half + 2 * half);
      window = null;
    }
    window = window == null ? wavelets.apply(stretch).window() : window;
    return window.cover(start - stretch.from, end - stretch.from);
  }

  @Override
  public long at(int rank) {
    return requireNonNull(window).at(rank);
  }

  @Override
  public boolean endsWith(long key) {
    return requireNonNull(window).endsWith(key);
  }
}
