package quire.io.internal.volume;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.digest.Leaves;
import quire.core.internal.store.Encoding;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.RunShape;

/**
 * One block of one column on its way into a volume. A task adds its values and seals it, in
 * parallel with other tasks; pieces are then written one at a time, in order.
 */
abstract class Piece {
  final DataType type;
  final @Nullable LongSet hashes;
  Zone zone = Zone.EMPTY;
  private final Leaves leaves;
  private byte[] filter = new byte[0];
  private byte[] fixed = new byte[0];
  private RunShape shape = new RunShape(0, 0, Encoding.ALL_NULL, 0);

  Piece(DataType type, boolean bloom) {
    this.type = type;
    hashes = bloom ? new LongOpenHashSet() : null;
    leaves = new Leaves(type);
  }

  final void add(Batch batch) {
    leaves.add(batch);
    append(batch);
  }

  abstract void append(Batch batch);

  /** Does all that can be done before this piece's turn. */
  void seal(RunEncoder encoder) {
    if (hashes != null) {
      filter = Bloom.build(hashes);
    }
  }

  /** Writes the run and its bloom filter, and returns their entry in the index. */
  abstract Entry write(Sink sink, RunEncoder encoder);

  /** Returns the hashes of this block's leaves in the digest, if it starts at one. */
  final byte[] leaves() {
    return leaves.finish();
  }

  final void encode(RunEncoder encoder, Batch slots) {
    shape = encoder.encode(type, slots, false);
    fixed = Arrays.copyOf(encoder.bytes(), encoder.length());
  }

  final Entry writeEncoded(Sink sink, @Nullable PlainText text) {
    sink.put(fixed);
    if (text != null) {
      text.write(sink);
    }
    Span run = sink.end();
    sink.put(filter).end();
    boolean plain = text != null && shape.encoding() != Encoding.ALL_NULL;
    return new Entry(run, shape, plain, filter.length / Bloom.BUCKET_BYTES, zone);
  }

  /** A piece of any type but text. */
  static final class Numbers extends Piece {
    private final Batch slots;

    /** Creates a piece that uses {@code buffer} until it is sealed. */
    Numbers(DataType type, boolean bloom, Batch buffer) {
      super(type, bloom);
      slots = buffer.reset(0);
    }

    @Override
    void append(Batch batch) {
      int at = slots.size;
      slots.resize(at + batch.size);
      System.arraycopy(batch.values, 0, slots.values, at, batch.size);
      if (batch.hasNulls) {
        System.arraycopy(batch.nulls, 0, slots.mask(), at, batch.size);
      }
      zone = zone.union(Zone.of(type, batch));
      for (int i = 0; hashes != null && i < batch.size; i++) {
        if (!batch.isNull(i)) {
          hashes.add(Bloom.hash(type, batch, i));
        }
      }
    }

    @Override
    void seal(RunEncoder encoder) {
      super.seal(encoder);
      encode(encoder, slots);
    }

    @Override
    Entry write(Sink sink, RunEncoder encoder) {
      return writeEncoded(sink, null);
    }
  }
}
