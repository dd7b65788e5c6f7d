package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.io.internal.columnar.Damage;

/**
 * Decodes a column chunk that has one value in each row. Levels, codes and plain numbers are read a
 * batch at a time, and the rest by parquet-java. Text keeps the chunk's dictionary.
 */
final class FlatDecoder {
  /** Fills a batch with the next values of a page. */
  @FunctionalInterface
  private interface Source {
    void read(Batch out) throws IOException;
  }

  private final ColumnDescriptor column;
  private final Leaf leaf;
  private final Pages pages;
  private final int present;
  private final Batch entries = new Batch();
  private final Batch batch = new Batch();
  private final long[] levels = new long[Tuning.batch()];
  private @Nullable ValuesReader previous;

  FlatDecoder(ColumnDescriptor column, Leaf leaf, Pages pages) {
    this.column = column;
    this.leaf = leaf;
    this.pages = pages;
    present = column.getMaxDefinitionLevel();
  }

  /** Hands the first rows to a consumer, a batch at a time. */
  void decode(int rows, Consumer<Batch> into) throws IOException {
    DictionaryPage dictionary = pages.readDictionaryPage();
    if (dictionary != null) {
      int size = dictionary.getDictionarySize();
      values(Encoding.PLAIN, buffer(dictionary.getBytes()), size).read(entries.reset(size));
      entries.dictionary.share();
    }
    for (int done = 0; done < rows; ) {
      DataPage page = pages.readPage();
      int count = Math.min(rows - done, page.getValueCount());
      decode(page, count, into);
      done += count;
    }
  }

  @SuppressWarnings("deprecation") // Old files have levels in the old encoding.
  private void decode(DataPage page, int rows, Consumer<Batch> into) throws IOException {
    int width = BytesUtils.getWidthFromMaxInt(present);
    ByteBuffer body;
    Encoding encoding;
    Hybrid runs = null;
    ValuesReader oldLevels = null;
    if (page instanceof DataPageV1 first) {
      body = buffer(first.getBytes());
      encoding = first.getValueEncoding();
      if (present > 0 && first.getDlEncoding() == Encoding.BIT_PACKED) {
        oldLevels = Encoding.BIT_PACKED.getValuesReader(column, ValuesType.DEFINITION_LEVEL);
        oldLevels.initFromPage(
            page.getValueCount(),
            ByteBufferInputStream.wrap(
                take(body, (int) ((page.getValueCount() * (long) width + 7) / 8))));
      } else if (present > 0) {
        runs = new Hybrid(take(body, body.getInt()), width);
      }
    } else {
      DataPageV2 second = (DataPageV2) page;
      body = buffer(second.getData());
      encoding = second.getDataEncoding();
      runs = present > 0 ? new Hybrid(buffer(second.getDefinitionLevels()), width) : null;
    }
    // A page of nulls alone may have no bytes at all for its values.
    Source source = null;
    for (int done = 0; done < rows; done += batch.size) {
      Parallel.checkInterrupt();
      int count = Math.min(levels.length, rows - done);
      for (int i = 0; oldLevels != null && i < count; i++) {
        levels[i] = oldLevels.readInteger();
      }
      boolean full =
          present == 0 || (runs != null && runs.read(levels, count) && levels[0] == present);
      batch.reset(full ? count : countPresent(count));
      if (batch.size > 0) {
        source = source != null ? source : values(encoding, body, page.getValueCount());
        source.read(batch);
      }
      spread(count);
      into.accept(batch);
    }
  }

  private int countPresent(int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      found += levels[i] == present ? 1 : 0;
    }
    return found;
  }

  /** Moves the values apart, to make room for the nulls between them. */
  private void spread(int count) {
    int next = batch.size;
    batch.resize(count);
    for (int i = count - 1; i >= next; i--) {
      if (levels[i] == present) {
        batch.values[i] = batch.values[--next];
      } else {
        batch.setNull(i);
      }
    }
  }

  private Source values(Encoding encoding, ByteBuffer body, int most) throws IOException {
    if (encoding.usesDictionary()) {
      Hybrid codes = new Hybrid(body, body.get());
      return out -> {
        codes.read(out.values, out.size);
        lookUp(out);
      };
    }
    Source plain = encoding == Encoding.PLAIN ? plain(body) : null;
    if (plain != null) {
      return plain;
    }
    ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
    reader.initFromPage(most, ByteBufferInputStream.wrap(body.slice()));
    // Old writers let the prefixes of a page refer to the last value of the one before.
    if (reader instanceof RequiresPreviousReader dependent
        && reader.getClass().isInstance(previous)) {
      dependent.setPreviousReader(previous);
    }
    previous = reader;
    return out -> {
      for (int i = 0; i < out.size; i++) {
        switch (column.getPrimitiveType().getPrimitiveTypeName()) {
          case BOOLEAN -> leaf.numbers().set(out, i, reader.readBoolean() ? 1 : 0);
          case INT32 -> leaf.numbers().set(out, i, reader.readInteger());
          case INT64 -> leaf.numbers().set(out, i, reader.readLong());
          case FLOAT -> leaf.numbers().set(out, i, Slots.bits(reader.readFloat()));
          case DOUBLE -> leaf.numbers().set(out, i, Slots.bits(reader.readDouble()));
          default -> leaf.setBoxed(out, i, reader.readBytes());
        }
      }
    };
  }

  private @Nullable Source plain(ByteBuffer body) {
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case INT32 ->
          out -> {
            for (int i = 0; i < out.size; i++) {
              leaf.numbers().set(out, i, body.getInt());
            }
          };
      case INT64, DOUBLE ->
          out -> {
            take(body, Long.BYTES * out.size).asLongBuffer().get(out.values, 0, out.size);
            for (int i = 0; i < out.size; i++) {
              leaf.numbers().set(out, i, out.values[i]);
            }
          };
      default -> null;
    };
  }

  private void lookUp(Batch out) {
    long[] codes = out.values;
    long[] known = entries.values;
    for (int i = 0; i < out.size; i++) {
      Damage.check(codes[i] < entries.size, "a code lies outside the dictionary");
      codes[i] = known[(int) codes[i]];
    }
    out.dictionary = entries.dictionary;
  }

  private static ByteBuffer take(ByteBuffer body, int length) {
    ByteBuffer part = body.slice(body.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    body.position(body.position() + length);
    return part;
  }

  private static ByteBuffer buffer(BytesInput bytes) throws IOException {
    return bytes
        .toInputStream()
        .slice(Math.toIntExact(bytes.size()))
        .slice()
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
