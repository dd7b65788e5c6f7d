package quire.core.internal.function.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;

/** Holds the quick ways of reading and writing values to the JDK's. */
class TextValuesTest {
  private final Random random = new Random(4);

  private static Spans spans(List<String> texts) {
    TextBuffer buffer = new TextBuffer();
    Spans spans = new Spans();
    spans.count = texts.size();
    spans.cells = new long[texts.size()];
    for (int i = 0; i < texts.size(); i++) {
      int from = buffer.size;
      buffer.add(texts.get(i));
      spans.cells[i] = Spans.cell(from, buffer.size);
    }
    buffer.reserve(Spans.SLACK);
    spans.data = buffer.bytes;
    return spans;
  }

  private String digits(int most) {
    return random
        .ints(1 + random.nextInt(most), 0, 10)
        .mapToObj(String::valueOf)
        .collect(Collectors.joining());
  }

  private static List<Object> read(DataType type, List<String> texts) {
    Batch batch = new Batch();
    assertThat(Reading.of(type).read(spans(texts), NullWords.USUAL, batch)).isEqualTo(texts.size());
    return IntStream.range(0, texts.size()).mapToObj(i -> Values.get(type, batch, i)).toList();
  }

  @Test
  void numbersAreThoseOfTheJdk() {
    List<String> wholes = new ArrayList<>();
    List<String> reals = new ArrayList<>();
    for (int i = 0; i < 30_000; i++) {
      String sign = List.of("", "", "-", "+").get(random.nextInt(4));
      wholes.add(sign + digits(18));
      reals.add(
          sign
              + digits(i % 2 == 0 ? 9 : 22)
              + (i % 5 == 0 ? "" : "." + digits(i % 2 == 0 ? 9 : 22))
              + (i % 7 == 0 ? "e" + (random.nextInt(30) - 20) : ""));
    }
    assertThat(read(DataType.LONG, wholes)).isEqualTo(wholes.stream().map(Long::valueOf).toList());
    assertThat(read(DataType.DOUBLE, reals))
        .isEqualTo(reals.stream().map(Double::valueOf).toList());
    assertThat(read(DataType.FLOAT, reals)).isEqualTo(reals.stream().map(Float::valueOf).toList());
  }

  @Test
  void anyBytesAreReadOrDeclinedAndTheQuickLoopAgrees() {
    List<String> parts =
        List.of(
            "0",
            "1",
            "12",
            "2024",
            "31",
            "-",
            "+",
            ".",
            ",",
            ":",
            "/",
            " ",
            "T",
            "e",
            "Z",
            "am",
            "é",
            "\u2212",
            "2024-02-29",
            "1/2/2024",
            "10:15");
    List<Reading> readings = new ArrayList<>(Readings.inferred(Spelling.USUAL));
    Stream.of(
            DataType.INT,
            DataType.decimal(5, 2),
            DataType.decimal(30, 2),
            DataType.BINARY,
            DataType.DATE,
            DataType.TIME,
            DataType.INSTANT)
        .forEach(type -> readings.addAll(Readings.of(type, Spelling.USUAL)));
    for (int round = 0; round < 10_000; round++) {
      String text =
          random
              .ints(1 + random.nextInt(6), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining())
              .strip();
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      Spans cells = spans(List.of(text, "7.5"));
      cells.count = 1;
      for (Reading reading : text.isEmpty() ? List.<Reading>of() : readings) {
        Batch alone = new Batch().reset(1);
        Batch quick = new Batch();
        boolean fits = reading.parse(bytes, 0, bytes.length, alone, 0);
        if (fits != (reading.read(cells, NullWords.USUAL, quick) == 1 && !quick.isNull(0))
            || (fits && alone.values[0] != quick.values[0])) {
          throw new AssertionError("The two ways differ on '" + text + "' as " + reading.type());
        }
      }
    }
  }

  @Test
  void whatIsWrittenIsTheOneTextFormAndReadsBack() {
    for (DataType type :
        List.of(
            DataType.LONG,
            DataType.DOUBLE,
            DataType.DATE,
            DataType.TIME,
            DataType.DATETIME,
            DataType.INSTANT,
            DataType.DATETIME_NS,
            DataType.INSTANT_NS)) {
      Batch batch = new Batch().reset(10_000);
      List<String> texts = new ArrayList<>();
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < batch.size; i++) {
        long bits = i < 2 ? Long.MAX_VALUE + i : random.nextLong() >> random.nextInt(64);
        long rounded = bits - bits % Slots.powerOfTen(i < 2 ? 0 : random.nextInt(12));
        batch.values[i] =
            switch (TypeKind.of(type)) {
              case DOUBLE -> Slots.bits((double) rounded / Math.pow(10, random.nextInt(20)));
              case DATE -> (int) bits;
              case TIME -> Math.floorMod(rounded, Slots.max(type) + 1);
              default -> rounded;
            };
        TextBuffer out = new TextBuffer();
        out.add(type, batch, i);
        texts.add(out.from(0));
        values.add(Values.get(type, batch, i));
      }
      assertThat(texts).isEqualTo(values.stream().map(Texts::of).toList());
      assertThat(read(type, texts)).isEqualTo(values);
    }
  }

  @Test
  void threadsShareOneDictionaryOfDistinctEntries() {
    Codes codes = new Codes(new Memory.Lease(1 << 24));
    List<String> texts =
        IntStream.range(0, 40_000)
            .mapToObj(i -> "key\0é long enough".substring(0, i % 17) + digits(4))
            .toList();
    List<Batch> batches =
        Parallel.map(
            "coding",
            40,
            task -> {
              Batch batch = new Batch();
              codes.read(
                  spans(texts.subList(1000 * task, 1000 * task + 1000)), NullWords.USUAL, batch);
              return batch;
            });
    Dictionary entries = codes.dictionary();
    assertThat(entries.size()).isEqualTo(Set.copyOf(texts).size());
    assertThat(
            IntStream.range(0, texts.size())
                .mapToObj(i -> entries.string(batches.get(i / 1000).code(i % 1000)))
                .toList())
        .isEqualTo(texts);
  }
}
