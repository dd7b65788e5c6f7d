package quire.io.internal.volume;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Caller;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;

/**
 * A piece of a text column. It holds codes into distinct entries for as long as the column's
 * dictionary may take it, and otherwise offsets into plain text.
 */
final class TextPiece extends Piece {
  private final Lexicon lexicon;
  private final Store store;
  private final int heapLimit = (int) Math.min(4 << 20, Caller.budget() / 16);
  private final Batch slots = new Batch();
  private final BitSet seen = new BitSet();
  // The codes in use, by their first rows, and those of them that the column's dictionary lacks.
  private final IntArrayList inOrder = new IntArrayList();
  private final IntArrayList missed = new IntArrayList();
  private int[] translation = new int[0];
  private int present;
  private Interner local = new Interner();
  private Dictionary entries;
  private @Nullable PlainText plain;
  private boolean encoded;
  private EntryCache localCodes = new EntryCache();
  private byte @Nullable [] lower;
  private byte @Nullable [] upper;

  TextPiece(DataType type, boolean bloom, int rows, Lexicon lexicon, Store store) {
    super(type, bloom);
    this.lexicon = lexicon;
    this.store = store;
    entries = Objects.requireNonNullElse(lexicon.known(), local.entries());
    slots.reset(rows).reset(0);
  }

  @Override
  void append(Batch batch) {
    if (plain == null && (lexicon.isClosed() || local.entries().byteCount() > heapLimit)) {
      becomePlain();
    }
    int at = slots.size;
    slots.resize(at + batch.size);
    if (batch.hasNulls) {
      System.arraycopy(batch.nulls, 0, slots.mask(), at, batch.size);
    }
    Dictionary source = batch.dictionary;
    long[] codes = batch.values;
    if (plain == null && source != entries && batch.size > 0 && source != Dictionary.NONE) {
      if (entries != local.entries()) {
        throw new IllegalStateException("A vector has text outside the dictionary that it names");
      }
      codes = new long[batch.size];
      localCodes.map(batch, codes, i -> batch.isNull(i) ? 0 : local.intern(source, batch.code(i)));
    }
    for (int i = 0; i < batch.size; i++) {
      if (!batch.isNull(i)) {
        slots.values[at + i] = slot(source, batch.code(i), (int) codes[i]);
      }
    }
  }

  @Override
  void seal(RunEncoder encoder) {
    super.seal(encoder);
    zone = lower == null ? Zone.EMPTY : Zone.ofText(false, lower, upper);
    local = new Interner();
    localCodes = new EntryCache();
    if (plain != null) {
      encode(encoder, slots);
      encoded = true;
      return;
    }
    translation = lexicon.lookUp(entries, seen);
    for (int i = 0; i < inOrder.size(); i++) {
      if (translation[inOrder.getInt(i)] == 0) {
        missed.add(inOrder.getInt(i));
      }
    }
    // Most blocks bring no new entry, and so leave nothing to do in their turn.
    if (missed.isEmpty()) {
      encode(encoder, translated());
      encoded = true;
    }
  }

  private Batch translated() {
    Batch codes = new Batch().reset(slots.size);
    codes.addNulls(slots);
    for (int i = 0; i < codes.size; i++) {
      codes.values[i] = codes.isNull(i) ? 0 : translation[slots.code(i)] - 1;
    }
    return codes;
  }

  @Override
  Entry write(Sink sink, RunEncoder encoder) {
    if (plain == null && !lexicon.admit(entries, missed, translation, present)) {
      becomePlain();
      encoded = false;
    }
    if (plain != null) {
      lexicon.close();
    }
    if (!encoded) {
      encode(encoder, plain == null ? translated() : slots);
    }
    return writeEncoded(sink, plain);
  }

  private long slot(Dictionary source, int code, int own) {
    if (plain != null) {
      observe(source, code);
      return plain.add(source, code);
    }

    present++;
    if (!seen.get(own)) {
      seen.set(own);
      inOrder.add(own);
      observe(source, code);
    }
    return own;
  }

  /** Takes a value into the bounds and the bloom filter. */
  private void observe(Dictionary source, int code) {
    byte[] bytes = source.bytes();
    int from = source.start(code);
    int to = source.end(code);
    if (upper == null || Arrays.compareUnsigned(bytes, from, to, upper, 0, upper.length) > 0) {
      upper = source.copy(code);
    }
    if (lower == null || Arrays.compareUnsigned(bytes, from, to, lower, 0, lower.length) < 0) {
      lower = source.copy(code);
    }
    if (hashes != null) {
      hashes.add(Bloom.hash(source, code));
    }
  }

  private void becomePlain() {
    PlainText text = new PlainText(store, heapLimit);
    for (int i = 0; i < slots.size; i++) {
      if (!slots.isNull(i)) {
        slots.values[i] = text.add(entries, slots.code(i));
      }
    }
    plain = text;
    local = new Interner();
    entries = Dictionary.NONE;
  }
}
