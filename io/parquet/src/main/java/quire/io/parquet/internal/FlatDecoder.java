package quire.io.parquet.internal;

import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import quire.core.internal.Batch;
import quire.core.internal.Dictionary;
import quire.core.internal.Parallel;
import quire.core.internal.Slots;
import quire.core.internal.Tuning;
import quire.core.internal.store.ColumnBuilder;
import quire.io.internal.columnar.Damage;

/** Decodes a column chunk that has one value in each row. Text keeps the chunk's dictionary. */
final class FlatDecoder extends PrimitiveConverter {
  private final Leaf leaf;
  private final ColumnBuilder into;
  private final Batch batch = new Batch();
  private final Batch entries = new Batch();
  private final org.apache.parquet.schema.PrimitiveType stored;
  private Batch out = batch;
  private int at;

  FlatDecoder(org.apache.parquet.schema.PrimitiveType stored, Leaf leaf, ColumnBuilder into) {
    this.stored = stored;
    this.leaf = leaf;
    this.into = into;
  }

  /** Appends all rows of a reader that was made with this converter. */
  void decode(ColumnReader reader, int rows) {
    int present = reader.getDescriptor().getMaxDefinitionLevel();
    int step = Tuning.batch();
    at = 0;
    out = batch.reset(step);
    for (int row = 0; row < rows; row++) {
      if (reader.getCurrentDefinitionLevel() == present) {
        reader.writeCurrentValueToConverter();
      } else {
        batch.setNull(at);
      }
      reader.consume();
      if (++at == step) {
        flush();
      }
    }
    flush();
  }

  @Override
  public boolean hasDictionarySupport() {
    return true;
  }

  @Override
  public void setDictionary(org.apache.parquet.column.Dictionary dictionary) {
    out = entries.reset(dictionary.getMaxId() + 1);
    for (at = 0; at < entries.size; at++) {
      switch (stored.getPrimitiveTypeName()) {
        case BOOLEAN -> addBoolean(dictionary.decodeToBoolean(at));
        case INT32 -> addInt(dictionary.decodeToInt(at));
        case INT64 -> addLong(dictionary.decodeToLong(at));
        case FLOAT -> addFloat(dictionary.decodeToFloat(at));
        case DOUBLE -> addDouble(dictionary.decodeToDouble(at));
        default -> addBinary(dictionary.decodeToBinary(at));
      }
    }
    entries.dictionary.share();
  }

  @Override
  public void addValueFromDictionary(int id) {
    Damage.check(id < entries.size, "a code lies outside the dictionary");
    if (batch.dictionary != entries.dictionary) {
      flush();
      batch.dictionary = entries.dictionary;
    }
    batch.values[at] = entries.values[id];
  }

  @Override
  public void addBinary(Binary value) {
    leaveDictionary();
    leaf.bytes().set(out, at, value);
  }

  @Override
  public void addLong(long value) {
    leaveDictionary();
    leaf.set(out, at, value);
  }

  @Override
  public void addInt(int value) {
    addLong(value);
  }

  @Override
  public void addBoolean(boolean value) {
    addLong(value ? 1 : 0);
  }

  @Override
  public void addFloat(float value) {
    addLong(Slots.bits(value));
  }

  @Override
  public void addDouble(double value) {
    addLong(Slots.bits(value));
  }

  /** A writer turns to plain pages when its dictionary is full. */
  private void leaveDictionary() {
    if (batch.dictionary == entries.dictionary && batch.dictionary != Dictionary.NONE) {
      flush();
    }
  }

  private void flush() {
    Parallel.checkInterrupt();
    into.add(batch, 0, at);
    batch.reset(batch.size);
    at = 0;
  }
}
