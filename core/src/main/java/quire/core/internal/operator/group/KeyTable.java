package quire.core.internal.operator.group;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Numbers the distinct values of a column of longs or text, null among them, as they are added. */
public final class KeyTable {
  private final boolean text;
  private final Long2IntOpenHashMap longs = new Long2IntOpenHashMap(16, 0.5f);
  private final Interner texts = new Interner();
  private int nullId = -1;

  public KeyTable(DataType type) {
    text = Slots.isText(type);
    longs.defaultReturnValue(-1);
  }

  public int size() {
    return longs.size() + texts.size() + (nullId < 0 ? 0 : 1);
  }

  public long footprint() {
    return 48L * longs.size() + texts.footprint();
  }

  /** Returns the number of a value, which is the old size if the value is new. */
  public int add(Batch keys, int i) {
    int next = size();
    if (keys.isNull(i)) {
      nullId = nullId < 0 ? next : nullId;
      return nullId;
    }
    if (text) {
      return pastNull(texts.intern(keys.dictionary, keys.code(i)));
    }
    int known = longs.putIfAbsent(keys.values[i], next);
    return known < 0 ? next : known;
  }

  /** Returns the number of a value, or -1. Any number of threads may look up. */
  public int find(Batch keys, int i) {
    if (keys.isNull(i)) {
      return nullId;
    }
    return text ? pastNull(texts.find(keys.dictionary, keys.code(i))) : longs.get(keys.values[i]);
  }

  /** Returns the number of each key, or null if it is not here. */
  public Vector numbers(Vector keys) {
    return new Vector(DataType.LONG, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(keys);
        long[] ids = out.values;
        if (text) {
          scan.state(this, EntryCache.class, EntryCache::new).map(in, ids, i -> find(in, i));
        } else {
          for (int i = 0; i < out.size; i++) {
            ids[i] = find(in, i);
          }
        }
        long all = 0;
        for (int i = 0; i < out.size; i++) {
          all |= ids[i];
        }
        if (all < 0) {
          boolean[] nulls = out.mask();
          for (int i = 0; i < out.size; i++) {
            nulls[i] = ids[i] >>> 63 != 0;
          }
        }
        return out;
      }
    };
  }

  private int pastNull(int code) {
    return nullId >= 0 && code >= nullId ? code + 1 : code;
  }
}
