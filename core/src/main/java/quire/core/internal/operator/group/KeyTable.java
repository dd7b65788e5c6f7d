package quire.core.internal.operator.group;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;

/** Numbers the distinct values of a column of longs or text, null among them, as they are added. */
final class KeyTable {
  private final boolean text;
  private final Long2IntOpenHashMap longs = new Long2IntOpenHashMap(16, 0.5f);
  private final Interner texts = new Interner();
  private int nullId = -1;

  KeyTable(DataType type) {
    text = Slots.isText(type);
    longs.defaultReturnValue(-1);
  }

  int size() {
    return longs.size() + texts.size() + (nullId < 0 ? 0 : 1);
  }

  long footprint() {
    return 48L * longs.size() + texts.footprint();
  }

  /** Returns the number of a value, which is the old size if the value is new. */
  int add(Batch keys, int i) {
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
  int find(Batch keys, int i) {
    if (keys.isNull(i)) {
      return nullId;
    }
    return text ? pastNull(texts.find(keys.dictionary, keys.code(i))) : longs.get(keys.values[i]);
  }

  private int pastNull(int code) {
    return nullId >= 0 && code >= nullId ? code + 1 : code;
  }
}
