package quire.io.arrow.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/** The schema of an Arrow file or stream, and its other messages in the order that they apply. */
record Messages(Schema schema, List<Messages.Placed> rest) {
  static final String MAGIC = "ARROW1";

  /** What comes before the length of each message. */
  static final int MARK = -1;

  /** A message, and the offset of its body. */
  record Placed(Message message, long body) {}

  static Messages of(Region file) {
    if (RegionStream.has(file, 0, MAGIC)) {
      return ofFile(file);
    }
    if (RegionStream.has(file, 0, "FEA1")) {
      throw new Damage("Feather version 1 is not supported");
    }
    if (file.size() < Long.BYTES || !(intAt(file, 0) == MARK || startsUnmarked(file))) {
      throw new Damage(file.size() == 0 ? "it is empty" : "it is not an Arrow file");
    }
    return ofStream(file);
  }

  /** Returns the keys and values of some metadata. */
  static Map<String, String> pairs(int count, IntFunction<KeyValue> pair) {
    Map<String, String> pairs = new HashMap<>();
    for (int i = 0; i < count; i++) {
      pairs.put(pair.apply(i).key(), pair.apply(i).value());
    }
    return pairs;
  }

  /** Before Arrow 0.15, a message began with its length, and then the offset of its root. */
  private static boolean startsUnmarked(Region file) {
    int length = intAt(file, 0);
    int root = intAt(file, Integer.BYTES);
    return length < file.size() && root > 0 && root < length;
  }

  private static Messages ofFile(Region file) {
    long end = file.size() - MAGIC.length() - Integer.BYTES;
    Damage.check(
        end > 0 && RegionStream.has(file, end + Integer.BYTES, MAGIC), "it has no Arrow footer");
    int length = intAt(file, end);
    Footer footer =
        Footer.getRootAsFooter(ByteBuffer.wrap(RegionStream.bytes(file, end - length, length)));
    return new Messages(
        footer.schema(),
        LongStream.concat(
                IntStream.range(0, footer.dictionariesLength())
                    .mapToLong(i -> footer.dictionaries(i).offset()),
                IntStream.range(0, footer.recordBatchesLength())
                    .mapToLong(i -> footer.recordBatches(i).offset()))
            .mapToObj(offset -> at(file, offset))
            .toList());
  }

  private static Messages ofStream(Region file) {
    List<Placed> all = new ArrayList<>();
    // The format lets a stream end without its mark of no length.
    for (long at = 0; at < file.size() && intAt(file, start(file, at) - Integer.BYTES) != 0; ) {
      Placed next = at(file, at);
      all.add(next);
      at = next.body + next.message.bodyLength();
    }
    Damage.check(
        !all.isEmpty() && all.get(0).message.headerType() == MessageHeader.Schema,
        "it has no schema");
    return new Messages(
        (Schema) all.get(0).message.header(new Schema()), all.subList(1, all.size()));
  }

  private static long start(Region file, long offset) {
    return offset + (intAt(file, offset) == MARK ? Long.BYTES : Integer.BYTES);
  }

  private static Placed at(Region file, long offset) {
    long start = start(file, offset);
    int length = intAt(file, start - Integer.BYTES);
    Message message =
        Message.getRootAsMessage(ByteBuffer.wrap(RegionStream.bytes(file, start, length)));
    Damage.check(
        message.bodyLength() >= 0 && message.bodyLength() <= file.size() - start - length,
        "it ends too early");
    return new Placed(message, start + length);
  }

  private static int intAt(Region file, long offset) {
    return ByteBuffer.wrap(RegionStream.bytes(file, offset, Integer.BYTES))
        .order(ByteOrder.LITTLE_ENDIAN)
        .getInt();
  }
}
