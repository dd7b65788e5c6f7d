package quire.io.internal.fixed;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Spans;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.Utf8;

/** Maps a classic volume. */
public final class ClassicReader {
  private final Path file;
  private final List<RecordPlaces> pieces;
  private final boolean bigEndian;

  private ClassicReader(Path file, List<RecordPlaces> pieces, ByteOrder order) {
    this.file = file;
    this.pieces = pieces;
    bigEndian = order.equals(ByteOrder.BIG_ENDIAN);
  }

  public static Table read(Path file, ByteOrder order) throws IOException {
    ClassicPair pair = ClassicPair.open(file);
    ClassicMeta meta = pair.meta();
    Region region = pair.records();
    int length = meta.recordLength();
    if (region.size() % length != 0) {
      throw new QuireException(
          "Cannot read %s: its last record is cut short (torn), with %s of %s bytes"
              .formatted(file, region.size() % length, length));
    }
    ClassicReader reader =
        new ClassicReader(
            file,
            RecordPlaces.even(region, region.size() / length, 0, length, length, false),
            order);
    List<Field> fields =
        meta.fields().stream().map(slot -> Field.of(slot.name(), reader.type(slot))).toList();
    return Pieces.join(
        reader.pieces.stream().map(records -> reader.table(records, fields, meta)).toList());
  }

  private Table table(RecordPlaces records, List<Field> fields, ClassicMeta meta) {
    return new Table(
        Schema.of(fields),
        IntStream.range(0, fields.size())
            .mapToObj(i -> vector(records, fields.get(i).type(), meta.fields().get(i)))
            .toList(),
        records.count());
  }

  /** Moments count nanoseconds only if one needs it, since that narrows their range. */
  private DataType type(ClassicMeta.Slot slot) {
    if (slot.type() != ClassicType.INSTANT) {
      return slot.type().type;
    }
    for (RecordPlaces records : pieces) {
      for (Scan scan = new Scan().over(0, records.count()); scan.next(); ) {
        Spans nanos = RecordField.cells(records, scan, slot.from() + Long.BYTES, slot.to());
        for (int i = 0; i < nanos.count; i++) {
          if (number(nanos.data, Spans.from(nanos.get(i)), Integer.BYTES) % 1000 != 0) {
            return DataType.INSTANT_NS;
          }
        }
      }
    }
    return slot.type().type;
  }

  private Vector vector(RecordPlaces records, DataType type, ClassicMeta.Slot slot) {
    return new RecordField(
        type,
        records,
        slot.from(),
        slot.to(),
        (cells, scan, out) -> {
          for (int i = 0; i < cells.count; i++) {
            if (!decode(type, slot.type(), cells.data, cells.get(i), out, i)) {
              throw new QuireException(
                  "Cannot read row %s of %s: column '%s' holds no value of type %s%s"
                      .formatted(
                          records.offset(scan.row(i)) / records.length(),
                          file,
                          slot.name(),
                          type,
                          slot.type().width > 1 ? ". Is the byteOrder right?" : ""));
            }
          }
        });
  }

  private boolean decode(
      DataType type, ClassicType stored, byte[] data, long cell, Batch out, int i) {
    int from = Spans.from(cell);
    long value = number(data, from, Math.min(Long.BYTES, stored.width));
    out.values[i] =
        stored == ClassicType.FLOAT ? Slots.bits(Float.intBitsToFloat((int) value)) : value;
    return switch (stored) {
      case BOOLEAN -> value == 0 || value == 1;
      case DATE -> value == (int) value;
      case INSTANT -> decodeMoment(type, value, number(data, from + Long.BYTES, 4), out, i);
      case STRING -> decodeText(data, from, Spans.to(cell), out, i);
      default -> true;
    };
  }

  private static boolean decodeMoment(DataType type, long seconds, long nanos, Batch out, int i) {
    return nanos >= 0
        && nanos < 1_000_000_000
        && seconds >= Instant.MIN.getEpochSecond()
        && seconds <= Instant.MAX.getEpochSecond()
        && Values.trySet(type, out, i, Instant.ofEpochSecond(seconds, nanos));
  }

  /** Text ends at its first NUL, and has no white space around it. */
  private static boolean decodeText(byte[] data, int start, int end, Batch out, int i) {
    int from = start;
    int to = start;
    while (to < end && data[to] != 0) {
      to++;
    }
    while (from < to && (data[from] & 0xFF) <= ' ') {
      from++;
    }
    while (from < to && (data[to - 1] & 0xFF) <= ' ') {
      to--;
    }
    out.setText(i, data, from, to - from);
    return Utf8.endOfText(data, from, to, true) == to;
  }

  /** Returns a signed integer of up to eight bytes. */
  private long number(byte[] data, int at, int width) {
    long word = Spans.word(data, at);
    int spare = Long.SIZE - Byte.SIZE * width;
    return (bigEndian ? Long.reverseBytes(word) : word << spare) >> spare;
  }
}
