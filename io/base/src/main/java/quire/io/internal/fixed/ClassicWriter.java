package quire.io.internal.fixed;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.internal.AtomicFile;
import quire.io.internal.TextWriter;

/** Writes the records of a classic volume, and gives its description. */
public final class ClassicWriter {
  private final Table table;
  private final ClassicMeta meta;
  private final boolean bigEndian;

  /** Lays a table out, or throws if the format has no place for one of its columns. */
  public ClassicWriter(Table table, ByteOrder order, ToIntFunction<String> textWidths) {
    this.table = table;
    meta = ClassicMeta.of(table.schema(), textWidths);
    bigEndian = order.equals(ByteOrder.BIG_ENDIAN);
  }

  /** Writes a new pair of files. */
  public void write(Path file) throws IOException {
    writeRecords(file);
    Files.writeString(ClassicMeta.beside(file), meta.text());
  }

  /** Replaces a pair of files, so that a reader gets the old table or the new one. */
  public void replace(Path target) {
    AtomicFile.write(
        target,
        this::writeRecords,
        (finished, place) -> ClassicPair.replace(target, finished, place, meta.text()));
  }

  private void writeRecords(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      new TextWriter(out, StandardCharsets.UTF_8).write(table, this::print);
    }
  }

  private void print(Table piece, long first, Scan scan, TextBuffer out) {
    List<Batch> batches = piece.vectors().stream().map(scan::read).toList();
    for (int i = 0; i < scan.count(); i++) {
      for (int column = 0; column < batches.size(); column++) {
        String trouble = add(column, batches.get(column), i, out);
        if (trouble != null) {
          throw new QuireException(
              "A classic volume cannot hold row %s of column '%s': %s"
                  .formatted(first + scan.row(i), table.schema().get(column).name(), trouble));
        }
      }
    }
  }

  /** Appends a value, or says why it cannot be. */
  private @Nullable String add(int column, Batch batch, int i, TextBuffer out) {
    ClassicMeta.Slot slot = meta.fields().get(column);
    DataType type = table.vector(column).type();
    if (batch.isNull(i) && !type.isFloating()) {
      return "it is null. Use fillNull or dropNulls first";
    }
    long value = batch.isNull(i) ? Slots.bits(Double.NaN) : batch.values[i];
    switch (slot.type()) {
      case STRING -> {
        return addText(batch.dictionary, batch.code(i), slot.to() - slot.from(), out);
      }
      case FLOAT -> addNumber(Float.floatToRawIntBits((float) Slots.real(value)), 4, out);
      case INSTANT -> {
        Instant moment = Values.instant(type, value);
        addNumber(moment.getEpochSecond(), Long.BYTES, out);
        addNumber(moment.getNano(), Integer.BYTES, out);
      }
      default -> addNumber(value, slot.type().width, out);
    }
    return null;
  }

  private static @Nullable String addText(Dictionary text, int code, int width, TextBuffer out) {
    if (text.length(code) > width) {
      return "it has %s bytes, and the column's width is %s. Set width"
          .formatted(text.length(code), width);
    }
    for (int at = text.start(code); at < text.end(code); at++) {
      int b = text.bytes()[at] & 0xFF;
      if (b == 0 || (b <= ' ' && (at == text.start(code) || at == text.end(code) - 1))) {
        return Spans.show(text.string(code)) + " has a NUL, or white space at an end";
      }
    }
    out.add(text.bytes(), text.start(code), text.end(code));
    out.repeat(' ', width - text.length(code));
    return null;
  }

  private void addNumber(long value, int width, TextBuffer out) {
    out.reserve(Long.BYTES);
    Spans.putWord(
        out.bytes,
        out.size,
        bigEndian ? Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * width)) : value);
    out.size += width;
  }
}
