package quire.core.internal.vector;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;

/**
 * The values of another vector. Operations adapt a {@link Constant} to the type of what it meets,
 * so a view hides one that the optimiser has made of something that was not written as a literal.
 */
public class View extends Vector {
  private final Vector source;

  public View(Vector source) {
    super(source.type(), source);
    this.source = source;
  }

  /** Returns the vector behind any views. */
  public static Vector behind(Vector vector) {
    return vector instanceof View view ? behind(view.source) : vector;
  }

  /** Returns the first vector of a class among the views of a vector and what is behind them. */
  public static <T> Optional<T> find(Vector vector, Class<T> kind) {
    if (kind.isInstance(vector)) {
      return Optional.of(kind.cast(vector));
    }
    return vector instanceof View view ? find(view.source, kind) : Optional.empty();
  }

  @Override
  public Vector written() {
    return source.written();
  }

  @Override
  public Vector push(UnaryOperator<Vector> function) {
    return new View(source.push(function));
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return scan.read(source);
  }

  @Override
  public Zone zone(int row, boolean open) {
    return source.zone(row, open);
  }

  @Override
  public Zone summary() {
    return source.summary();
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return source.dictionary();
  }

  @Override
  public @Nullable Vector ofParts(Layout all, int first, Layout some) {
    Vector own = source.ofParts(all, first, some);
    boolean risky = mayFail();
    return own == null
        ? null
        : new View(own) {
          @Override
          public boolean mayFail() {
            return risky;
          }
        };
  }

  @Override
  public long pagedRows() {
    return source.pagedRows();
  }

  @Override
  public boolean isAtHand() {
    return source.isAtHand();
  }
}
