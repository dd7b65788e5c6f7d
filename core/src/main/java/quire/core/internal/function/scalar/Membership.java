package quire.core.internal.function.scalar;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Whether each value is one of some literals; null where it is null. */
public final class Membership extends Vector {
  // Asking a zone about each of more literals than this would cost more than reading it.
  private static final int MOST_ASKED = 1000;
  private final Vector source;
  private final Vector keys;
  private final List<Vector> equalities = new ArrayList<>();
  private final LongOpenHashSet longs = new LongOpenHashSet();
  private final Interner texts = new Interner();

  private Membership(Named column, List<Named> literals) {
    super(DataType.BOOL, column.vector());
    source = column.vector();
    keys = OrderKeys.of(source);
    for (Named literal : literals) {

      if (Comparison.onlyEqual(literal, column).map(OrderKeys::of).orElse(null)
          instanceof Constant constant) {
        if (Slots.isText(source.type())) {
          texts.intern(constant.batch().dictionary, constant.batch().code(0));
        } else {
          longs.add(constant.batch().values[0]);
        }
        if (literals.size() <= MOST_ASKED) {
          equalities.add(Comparison.EQ.of(column, literal));
        }
      }
    }
  }

  /** Tests a column against constants, none of them null. */
  public static Vector of(Named column, List<?> values) {
    return new Membership(
        column,
        values.stream()
            .map(value -> Named.of("literal", new Constant(Values.typeOf(value), value)))
            .toList());
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch in = scan.read(keys);
    out.addNulls(in);
    IntUnaryOperator truth =
        Slots.isText(source.type())
            ? i -> in.isNull(i) || texts.find(in.dictionary, in.code(i)) < 0 ? 0 : 1
            : i -> longs.contains(in.values[i]) ? 1 : 0;
    scan.state(this, EntryCache.class, EntryCache::new).map(in, out.values, truth);
    return out;
  }

  @Override
  public Zone zone(int row, boolean open) {
    Zone zone = source.zone(row, open);
    boolean possible =
        equalities.size() < longs.size() + texts.size()
            || equalities.stream().anyMatch(equality -> equality.zone(row, open).mayBeTrue());
    return Logic.truth(possible, zone.values(), zone.nulls()).endingAt(zone.end());
  }

  @Override
  public Zone summary() {
    return Zone.of(source.summary().nulls(), 0, 1);
  }
}
