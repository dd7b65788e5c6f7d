package quire.core.internal.operator.digest;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.RunShape;

/**
 * Hashes consecutive values of one column, from the start of a leaf, into the leaves of its digest.
 * What is hashed is a stored format: docs/volume-format.md gives it to the byte.
 */
public final class Leaves {
  /** The rows in each leaf but a column's last. */
  public static final int ROWS = 2048;

  private final boolean text;
  private final boolean floating;
  private final MessageDigest leaf = Digests.sha256();
  private final RunEncoder encoder = new RunEncoder();
  private final Batch numbers = new Batch();
  private final ByteArrayOutputStream hashes = new ByteArrayOutputStream();
  private final byte[] buffer;

  public Leaves(DataType type) {
    text = Slots.isText(type);
    floating = type.isFloating();
    buffer = new byte[text ? 4096 : 0];
  }

  public void add(Batch batch) {
    for (int from = 0; from < batch.size; ) {
      int at = numbers.size;
      int count = Math.min(batch.size - from, ROWS - at);
      numbers.resize(at + count);
      if (batch.hasNulls) {
        System.arraycopy(batch.nulls, from, numbers.mask(), at, count);
      }
      if (text) {
        addText(batch, from, count, at);
      } else if (floating && Slots.anyNan(batch.values, from, from + count)) {
        for (int i = 0; i < count; i++) {
          numbers.values[at + i] = Double.doubleToLongBits(batch.real(from + i));
        }
      } else {
        System.arraycopy(batch.values, from, numbers.values, at, count);
      }
      if (numbers.size == ROWS) {
        endLeaf();
      }
      from += count;
    }
  }

  /** Returns the hashes of the leaves, one after another. */
  public byte[] finish() {
    if (numbers.size > 0) {
      endLeaf();
    }
    return hashes.toByteArray();
  }

  /** Hashes the bytes of some values, and keeps their lengths for the end of the leaf. */
  private void addText(Batch batch, int from, int count, int at) {
    Dictionary values = batch.dictionary;
    int used = 0;
    for (int i = 0; i < count; i++) {
      if (!batch.isNull(from + i)) {
        int start = values.start(batch.code(from + i));
        int length = values.end(batch.code(from + i)) - start;
        numbers.values[at + i] = length;
        if (length > buffer.length - used) {
          leaf.update(buffer, 0, used);
          leaf.update(values.bytes(), start, length);
          used = 0;
        } else {
          System.arraycopy(values.bytes(), start, buffer, used, length);
          used += length;
        }
      }
    }
    leaf.update(buffer, 0, used);
  }

  private void endLeaf() {
    RunShape shape = encoder.encode(floating ? DataType.DOUBLE : DataType.LONG, numbers, false);
    leaf.update(encoder.bytes(), 0, encoder.length());
    Digests.update(leaf, shape.count(), shape.nulls(), shape.encoding().width(), shape.base());
    hashes.writeBytes(leaf.digest());
    numbers.reset(0);
  }
}
