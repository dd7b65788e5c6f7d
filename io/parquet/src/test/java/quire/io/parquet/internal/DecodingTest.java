package quire.io.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesWriter;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;
import quire.core.internal.data.Batch;
import quire.io.internal.columnar.Damage;

/** Holds the decoders to the encoders of parquet-java and aircompressor. */
class DecodingTest {
  private static final HeapByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();

  private static PageBytes input(BytesInput encoded) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    encoded.writeAllTo(out);
    return new PageBytes(
        Arrays.copyOf(out.toByteArray(), out.size() + PageBytes.SLACK), 0, out.size());
  }

  /** Returns numbers of a width, in runs of any length. */
  private static int[] runs(Random random, int width) {
    return IntStream.range(0, 1 + random.nextInt(60))
        .flatMap(
            run -> {
              int value = (int) (random.nextLong() >>> (Long.SIZE - width));
              return IntStream.generate(() -> value)
                  .limit(random.nextInt(4) == 0 ? 1 + random.nextInt(90) : 1);
            })
        .toArray();
  }

  @Test
  void runsAndPackedStretchesOfEveryWidth() throws IOException {
    Random random = new Random(1);
    long[] entries = random.longs(1 << 16).toArray();
    for (int trial = 0; trial < 640; trial++) {
      int width = 1 + trial % 32;
      int[] numbers = runs(random, width);
      RunLengthBitPackingHybridEncoder encoder =
          new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, HEAP);
      for (int number : numbers) {
        encoder.writeInt(number);
      }
      Bits bits = Bits.ofRuns(input(encoder.toBytes()), width, numbers.length);
      assertThat(IntStream.range(0, numbers.length).map(bits::get).toArray()).isEqualTo(numbers);
      if (width <= 16) {
        int from = random.nextInt(numbers.length);
        long[] found = new long[numbers.length - from];
        bits.lookUp(from, found.length, entries, found);
        assertThat(found)
            .isEqualTo(IntStream.of(numbers).skip(from).mapToLong(i -> entries[i]).toArray());
      }
    }
  }

  @Test
  void valuesFindTheirRowsAmongFewNullsOrMany() throws IOException {
    Random random = new Random(4);
    for (int trial = 0; trial < 300; trial++) {
      int rarity = 2 << random.nextInt(8);
      int[] levels =
          trial % 3 == 0
              ? runs(random, 1)
              : random.ints(700, 0, rarity).map(Integer::signum).toArray();
      levels[random.nextInt(levels.length)] = 0;
      var encoder = new RunLengthBitPackingHybridEncoder(1, 64, 1 << 16, HEAP);
      for (int level : levels) {
        encoder.writeInt(level);
      }
      Presence present = Presence.ofRuns(input(encoder.toBytes()), levels.length);
      int from = random.nextInt(levels.length);
      int count = 1 + random.nextInt(levels.length - from);
      int first = IntStream.of(levels).limit(from).sum();
      Batch run = new Batch().reset(count);
      Arrays.setAll(run.values, i -> first + i);
      run.size = present.rank(from + count) - present.rank(from);
      present.spread(from, count, run);
      Batch listed = new Batch().reset(count);
      int[] places = present.locate(IntStream.range(0, levels.length).toArray(), from, 0, listed);
      long[] expected = new long[count];
      for (int i = 0, next = first; i < count; i++) {
        expected[i] = levels[from + i] == 0 ? -1 : next++;
      }
      assertThat(
              IntStream.range(0, count)
                  .mapToLong(i -> run.isNull(i) ? -1 : run.values[i])
                  .toArray())
          .isEqualTo(expected);
      assertThat(
              IntStream.range(0, count).mapToLong(i -> listed.isNull(i) ? -1 : places[i]).toArray())
          .isEqualTo(expected);
    }
  }

  @Test
  void theLevelsOfOldFiles() throws IOException {
    for (int width = 1; width < 4; width++) {
      int[] levels = runs(new Random(width), width);
      ByteBitPackingValuesWriter encoder =
          new ByteBitPackingValuesWriter((1 << width) - 1, Packer.BIG_ENDIAN);
      IntStream.of(levels).forEach(encoder::writeInteger);
      Bits bits = Bits.ofOldLevels(input(encoder.getBytes()), width, levels.length);
      assertThat(IntStream.range(0, levels.length).map(bits::get).toArray()).isEqualTo(levels);
    }
  }

  @Test
  void deltasOfEveryWidth() throws IOException {
    Random random = new Random(2);
    for (int width = 1; width <= Long.SIZE; width++) {
      int spare = Long.SIZE - width;
      long[] numbers = random.longs(1 + random.nextInt(400)).map(n -> n >> spare).toArray();
      var encoder = new DeltaBinaryPackingValuesWriterForLong(64, 1 << 16, HEAP);
      LongStream.of(numbers).forEach(encoder::writeLong);
      PageBytes in = input(encoder.getBytes());
      byte[] plain = Deltas.numbers(in, numbers.length, Long.BYTES);
      assertThat(
              IntStream.range(0, numbers.length)
                  .mapToLong(i -> PageBytes.word(plain, 8 * i))
                  .toArray())
          .isEqualTo(numbers);
      assertThat(in.remaining()).isZero();
    }
  }

  @Test
  void aPrefixMayComeFromThePageBefore() {
    // The prefix length 2 and the suffix length 1, each after the header of its deltas.
    byte[] page = {-128, 1, 4, 1, 4, -128, 1, 4, 1, 2, 'c'};
    PageBytes in =
        new PageBytes(Arrays.copyOf(page, page.length + PageBytes.SLACK), 0, page.length);
    assertThat(Deltas.prefixed(in, 1, Batch::setText, () -> new byte[] {'a', 'b', 'x'}).last())
        .asString(StandardCharsets.UTF_8)
        .isEqualTo("abc");
  }

  private static byte[] repetitive(Random random) {
    byte[] plain = new byte[random.nextInt(1 << random.nextInt(18))];
    random.nextBytes(plain);
    for (int at = 1; at < plain.length; at += random.nextInt(1 << random.nextInt(10))) {
      int offset = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(16)));
      for (int end = Math.min(plain.length, at + 1 + random.nextInt(1 << random.nextInt(8)));
          at < end;
          at++) {
        plain[at] = plain[at - offset];
      }
    }
    return plain;
  }

  /** Returns numbers of one size, which may ascend or repeat, after a few other bytes. */
  private static byte[] numbers(Random random) {
    ByteBuffer plain = ByteBuffer.allocate(random.nextInt(1 << 18)).order(ByteOrder.LITTLE_ENDIAN);
    plain.position(Math.min(plain.limit(), random.nextInt(8)));
    int spare = 16 + random.nextInt(48);
    int repeats = 1 << random.nextInt(5);
    boolean ascending = random.nextBoolean();
    int unused = random.nextBoolean() ? 0 : random.nextInt(5);
    for (long value = 0;
        plain.remaining() >= Long.BYTES;
        plain.putLong(value).position(plain.position() - unused)) {
      if (random.nextInt(repeats) == 0) {
        value = (ascending ? value : 0) + (random.nextLong() >>> spare);
      }
    }
    return plain.array();
  }

  @Test
  void snappyGivesWhatWasCompressedAndSurvivesDamage() {
    Random random = new Random(3);
    int refused = 0;
    for (int trial = 0; trial < 400; trial++) {
      byte[] plain = trial % 2 == 0 ? repetitive(random) : numbers(random);
      SnappyCompressor codec = new SnappyCompressor();
      int from = plain.length + Snappy.GAP;
      int most = codec.maxCompressedLength(plain.length);
      byte[] work = new byte[from + most + Snappy.GAP];
      int to = from + codec.compress(plain, 0, plain.length, work, from, most);
      Snappy.decompress(work, plain.length, from, to);
      assertThat(Arrays.mismatch(work, 0, plain.length, plain, 0, plain.length)).isEqualTo(-1);
      work[from + random.nextInt(trial % 4 < 2 ? Math.min(40, to - from) : to - from)] ^=
          (byte) (1 + random.nextInt(255));
      try {
        Snappy.decompress(work, plain.length, from, to);
      } catch (Damage | IndexOutOfBoundsException e) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }
}
