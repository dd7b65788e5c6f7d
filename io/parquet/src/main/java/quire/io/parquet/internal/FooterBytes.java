package quire.io.parquet.internal;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.io.FastByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import quire.io.internal.columnar.Damage;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * A footer in Thrift's compact protocol. Nearly all of it describes column chunks, of which a query
 * reads few, so they are passed over and parsed only on demand.
 */
final class FooterBytes {
  private static final int ROW_GROUPS = 4;
  private static final int COLUMNS = 1;
  private static final int I32 = 5;
  private static final int I64 = 6;
  private static final int BINARY = 8;
  private static final int LIST = 9;
  private static final int STRUCT = 12;
  private static final int MOST_DEPTH = 32;

  private final byte[] bytes;

  /** Where each chunk starts. */
  private final IntArrayList starts = new IntArrayList();

  /** How many chunks each row group has. */
  private final IntArrayList widths = new IntArrayList();

  private final ByteArrayOutputStream rest = new ByteArrayOutputStream();
  private final AtomicReferenceArray<ColumnChunk> parsed;
  private int copied;
  private int at;

  FooterBytes(byte[] bytes) {
    this.bytes = bytes;
    try {
      struct(0);
    } catch (ArrayIndexOutOfBoundsException e) {
      Damage.check(false, "its footer ends too early");
    }
    rest.write(bytes, copied, bytes.length - copied);
    parsed = new AtomicReferenceArray<>(starts.size());
  }

  /** Parses all but the chunks. */
  FileMetaData outline() throws IOException {
    return Util.readFileMetaData(new FastByteArrayInputStream(rest.toByteArray()));
  }

  FileMetaData whole() throws IOException {
    return Util.readFileMetaData(new FastByteArrayInputStream(bytes));
  }

  /** Returns whether there are so many row groups, each of so many chunks. */
  boolean has(int groups, int leaves) {
    return widths.size() == groups && widths.intStream().allMatch(width -> width == leaves);
  }

  /** Returns a chunk by its place among those of all row groups. */
  ColumnChunk chunk(int place) throws IOException {
    ColumnChunk chunk = parsed.get(place);
    if (chunk == null) {
      int from = starts.getInt(place);
      InputStream own = new FastByteArrayInputStream(bytes, from, bytes.length - from);
      chunk = new ColumnChunk();
      try {
        chunk.read(new TCompactProtocol(new TIOStreamTransport(own)));
      } catch (TException e) {
        throw new IOException(e.getMessage(), e);
      }
      Damage.check(chunk.isSetMeta_data(), "a row group lacks a column");
      parsed.set(place, chunk);
    }
    return chunk;
  }

  /** Passes over a struct, which is the footer at depth 0, and a row group at depth 1. */
  private void struct(int depth) {
    long field = 0;
    for (int header = next(); header != 0; header = next()) {
      field = header >> 4 == 0 ? zigzag() : field + (header >> 4);
      int type = header & 15;
      if (type == LIST && depth == 0 && field == ROW_GROUPS) {
        for (long left = size(next()); left > 0; left--) {
          struct(1);
        }
      } else if (type == LIST && depth == 1 && field == COLUMNS) {
        chunks();
      } else if (type > 2) {
        // A boolean field is all in its header.
        skip(type, depth + 2);
      }
    }
  }

  /** Notes the chunks of a row group, and gives the outline an empty list for them. */
  private void chunks() {
    rest.write(bytes, copied, at - copied);
    rest.write(STRUCT);
    int before = starts.size();
    for (long left = size(next()); left > 0; left--) {
      starts.add(at);
      skipStruct(2);
    }
    widths.add(starts.size() - before);
    copied = at;
  }

  /** Passes over a struct and those in it. Nearly all of a footer goes through this loop. */
  private void skipStruct(int depth) {
    byte[] all = bytes;
    int place = at;
    for (int open = 1; open > 0; ) {
      int header = all[place++];
      int type = header & 15;
      if (header == 0) {
        open--;
        continue;
      }
      if (header == type) {
        place = afterVarint(all, place);
      }
      if (type == I32 || type == I64) {
        place = afterVarint(all, place);
      } else if (type == BINARY && all[place] >= 0) {
        place += 1 + all[place];
      } else if (type == STRUCT) {
        open++;
        Damage.check(depth + open < MOST_DEPTH, "its footer is nested too deeply");
      } else if (type > 2) {
        at = place;
        skip(type, depth + open);
        place = at;
      }
    }
    at = place;
  }

  private static int afterVarint(byte[] all, int from) {
    int place = from;
    while (all[place] < 0) {
      place++;
    }
    return place + 1;
  }

  private void skip(int type, int depth) {
    Damage.check(depth < MOST_DEPTH, "its footer is nested too deeply");
    switch (type) {
      case 1, 2, 3 -> pass(1);
      case 4, I32, I64 -> at = afterVarint(bytes, at);
      case 7 -> pass(Double.BYTES);
      case BINARY -> pass(varint());
      case LIST, 10 -> {
        int header = next();
        for (long left = size(header); left > 0; left--) {
          skip(header & 15, depth + 1);
        }
      }
      case 11 -> {
        long size = varint();
        for (int types = size == 0 ? 0 : next(); size > 0; size--) {
          skip(types >> 4, depth + 1);
          skip(types & 15, depth + 1);
        }
      }
      case STRUCT -> skipStruct(depth);
      case 13 -> pass(2 * Long.BYTES);
      default -> Damage.check(false, "its footer cannot be parsed");
    }
  }

  private long size(int header) {
    return header >> 4 == 15 ? varint() : header >> 4;
  }

  private int next() {
    return bytes[at++] & 0xFF;
  }

  private long varint() {
    PageBytes in = new PageBytes(bytes, at, bytes.length);
    long value = in.varint();
    at = in.take(0);
    return value;
  }

  private long zigzag() {
    long value = varint();
    return (value >>> 1) ^ -(value & 1);
  }

  private void pass(long count) {
    Damage.check(count >= 0 && count <= bytes.length - at, "its footer ends too early");
    at += (int) count;
  }
}
