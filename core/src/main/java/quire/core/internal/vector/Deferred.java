package quire.core.internal.vector;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;

/** A vector that is built when it is first read. */
public final class Deferred extends Vector {
  private final Once<Vector> built;

  /** Creates a vector that is built from {@code inputs} on first use. */
  public Deferred(DataType type, Supplier<? extends Vector> build, Vector... inputs) {
    super(type, inputs);
    built = new Once<>(build);
  }

  @Override
  public Vector written() {
    return new Deferred(DataType.STRING, () -> built.get().written());
  }

  /** Returns the vector behind any views, and behind those that have been built. */
  static Vector behind(Vector vector) {
    Vector next = View.behind(vector);
    while (next instanceof Deferred deferred && deferred.built.isDone()) {
      next = View.behind(deferred.built.get());
    }
    return next;
  }

  /** Returns the vector behind any views, building what is not built yet. */
  static Vector force(Vector vector) {
    return View.behind(vector) instanceof Deferred deferred
        ? force(deferred.built.get())
        : View.behind(vector);
  }

  @Override
  public Vector push(UnaryOperator<Vector> function) {
    Vector model = function.apply(new Placeholder(type(), 1));
    return new Deferred(model.type(), () -> built.get().push(function), this, model);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return scan.read(built.get());
  }

  @Override
  public Zone zone(int row, boolean open) {
    return open || built.isDone() ? built.get().zone(row, open) : Zone.UNKNOWN;
  }

  @Override
  public boolean ascends() {
    return built.get().ascends();
  }

  @Override
  public Zone summary() {
    return built.get().summary();
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return Slots.isText(type()) ? built.get().dictionary() : null;
  }

  @Override
  public @Nullable Vector ofParts(Layout all, int first, Layout some) {
    return built.get().ofParts(all, first, some);
  }

  @Override
  public long pagedRows() {
    return built.get().pagedRows();
  }

  @Override
  public boolean isAtHand() {
    return built.isDone() && built.get().isAtHand();
  }

  /**
   * Returns a table that is made on first use.
   *
   * @param large whether it may turn out to have more rows than an int can number
   */
  public static Table table(Schema schema, Supplier<Table> make, boolean large) {
    Once<Table> table = new Once<>(make);
    return new Table(
        schema,
        schema.fields().stream()
            .map(field -> new Deferred(field.type(), () -> table.get().vector(field.name())))
            .toList(),
        new Extent() {
          @Override
          public int atMost(int limit) {
            return table.get().extent().atMost(limit);
          }

          @Override
          public boolean isKnown() {
            return table.isDone() && table.get().extent().isKnown();
          }

          @Override
          public boolean mayBeLarge() {
            return table.isDone() ? table.get().extent().mayBeLarge() : large;
          }

          @Override
          public @Nullable Layout largeParts() {
            Extent made = table.get().extent();
            return made.mayBeLarge() ? made.largeParts() : null;
          }
        });
  }
}
