package quire.core.internal.function.scalar;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Three-valued logic, and tests for null. Each passes on what its inputs' zones settle. */
public final class Logic {
  private Logic() {}

  public static Vector and(Vector a, Vector b) {
    return new Junction(a, b, 0);
  }

  public static Vector or(Vector a, Vector b) {
    return new Junction(a, b, 1);
  }

  public static Vector not(Vector a) {
    return Comparison.EQ.of(a, new Constant(DataType.BOOL, false));
  }

  /** Returns whether each value is null, or if {@code wanted} is false whether it is not. */
  public static Vector isNull(Vector a, boolean wanted) {
    if (a.type().isNested()) {
      return isNull(Nesting.presence(a), wanted);
    }
    return new Vector(DataType.BOOL, a) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(a);
        long[] values = out.values;
        int present = wanted ? 0 : 1;
        if (!in.hasNulls) {
          Arrays.fill(values, 0, out.size, present);
          return out;
        }
        boolean[] nulls = in.nulls;
        for (int i = 0, count = out.size; i < count; i++) {
          values[i] = (nulls[i] ? 1 : 0) ^ present;
        }
        return out;
      }

      @Override
      public Zone zone(int row, boolean open) {
        Zone zone = a.zone(row, open);
        return truth(
                wanted ? zone.nulls() : zone.values(), wanted ? zone.values() : zone.nulls(), false)
            .endingAt(zone.end());
      }

      @Override
      public Zone summary() {
        return Zone.of(false, 0, 1);
      }
    };
  }

  /** Returns the zone of a BOOL that may take these values. */
  static Zone truth(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull) {
    return mayBeTrue || mayBeFalse
        ? Zone.of(mayBeNull, mayBeFalse ? 0 : 1, mayBeTrue ? 1 : 0)
        : Zone.empty(true);
  }

  /** And or or: the decisive value if either side has it, else null if either side is null. */
  private static final class Junction extends Vector implements SlotRange.Test {
    private record Answer(int row, boolean open, Zone zone) {}

    private final Vector a;
    private final Vector b;
    private final long decisive;
    private final @Nullable SlotRange interval;
    private final Once<Zone> summary;
    // Conditions form a graph, and one that is used twice must not be asked twice.
    private volatile Answer last = new Answer(-1, false, Zone.UNKNOWN);

    Junction(Vector a, Vector b, long decisive) {
      super(DataType.BOOL, a, b);
      this.a = a;
      this.b = b;
      this.decisive = decisive;
      summary = new Once<>(() -> Zone.of(a.summary().nulls() || b.summary().nulls(), 0, 1));
      interval = decisive == 0 ? SlotRange.both(SlotRange.of(a), SlotRange.of(b)) : null;
    }

    @Override
    public @Nullable SlotRange interval() {
      return interval;
    }

    @Override
    public int select(Scan scan, int[] slots) {
      return interval == null ? super.select(scan, slots) : interval.select(scan, slots);
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      Batch x = scan.read(a);
      Batch y = scan.read(b);
      if (!x.hasNulls && !y.hasNulls) {
        join(x.values, y.values, decisive, out.values, out.size);
        return out;
      }
      boolean[] nulls = out.mask();
      for (int i = 0; i < out.size; i++) {
        long left = x.isNull(i) ? 0 : x.values[i] ^ decisive ^ 1;
        long right = y.isNull(i) ? 0 : y.values[i] ^ decisive ^ 1;
        long decided = left | right;
        out.values[i] = decided ^ decisive ^ 1;
        nulls[i] = (x.isNull(i) || y.isNull(i)) && decided == 0;
      }
      return out;
    }

    private static void join(long[] x, long[] y, long decisive, long[] out, int count) {
      for (int i = 0; i < count; i++) {
        out[i] = ((x[i] ^ decisive) & (y[i] ^ decisive)) ^ decisive;
      }
    }

    @Override
    public Zone zone(int row, boolean open) {
      Answer known = last;
      if (known.row != row || known.open != open) {
        Zone x = a.zone(row, open);
        Zone y = b.zone(row, open);
        boolean nulls = x.nulls() || y.nulls();
        Zone zone =
            decisive == 0
                ? truth(x.mayBeTrue() && y.mayBeTrue(), x.mayBeFalse() || y.mayBeFalse(), nulls)
                : truth(x.mayBeTrue() || y.mayBeTrue(), x.mayBeFalse() && y.mayBeFalse(), nulls);
        known = new Answer(row, open, zone.endingAt(Math.min(x.end(), y.end())));
        last = known;
      }
      return known.zone;
    }

    @Override
    public Zone summary() {
      return summary.get();
    }
  }
}
