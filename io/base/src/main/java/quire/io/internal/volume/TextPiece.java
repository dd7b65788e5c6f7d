package quire.io.internal.volume;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Settings;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Zone;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;

/**
 * A piece of a text column. It holds codes into distinct entries for as long as the column's
 * dictionary may take it, and otherwise offsets into plain text.
 */
final class TextPiece extends Piece {
  private final Lexicon lexicon;
  private final Store store;
  private final int heapLimit = (int) Math.min(4 << 20, Settings.memoryBudget() / 16);
  private final Batch slots = new Batch();
  private final BitSet seen = new BitSet();
  private Interner local = new Interner();
  private Dictionary entries;
  private @Nullable PlainText plain;
  private boolean encoded;
  // The local code, plus one, of each entry of the last shared dictionary that has been met.
  private Dictionary remembered = Dictionary.NONE;
  private int[] memo = new int[0];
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
    if (plain == null && source != entries && source != remembered) {
      // A memo pays only if it is not much larger than what it is made for.
      remembered = source.isShared() && source.size() <= 64 * batch.size ? source : Dictionary.NONE;
      memo = new int[remembered.size()];
    }
    for (int i = 0; i < batch.size; i++) {
      if (!batch.isNull(i)) {
        slots.values[at + i] = slot(source, batch.code(i));
      }
    }
  }

  @Override
  void seal(RunEncoder encoder) {
    super.seal(encoder);
    zone = lower == null ? Zone.EMPTY : Zone.ofText(false, lower, upper);
    local = new Interner();
    memo = new int[0];
    if (plain != null) {
      encode(encoder, slots);
      encoded = true;
    }
  }

  @Override
  Entry write(Sink sink, RunEncoder encoder) {
    if (plain == null && !lexicon.admit(slots, entries)) {
      becomePlain();
    }
    if (plain != null) {
      lexicon.close();
    }
    if (!encoded) {
      encode(encoder, slots);
    }
    return writeEncoded(sink, plain);
  }

  private long slot(Dictionary source, int code) {
    if (plain != null) {
      observe(source, code);
      return plain.add(source, code);
    }
    int own;
    if (source == entries) {
      own = code;
    } else if (entries != local.entries()) {
      throw new IllegalStateException("A vector has text outside the dictionary that it names");
    } else if (source != remembered) {
      own = local.intern(source, code);
    } else {
      if (memo[code] == 0) {
        memo[code] = 1 + local.intern(source, code);
      }
      own = memo[code] - 1;
    }
    if (!seen.get(own)) {
      seen.set(own);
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
