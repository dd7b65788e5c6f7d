package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;

/** Records go into frames and come back equal. */
class RecordsTest {
  record Address(String city, Optional<Integer> zipCode) {}

  record Line(UUID product, BigDecimal price, Set<DayOfWeek> days) {}

  record Box<T>(T content) {}

  record Order(
      UUID orderId,
      ZonedDateTime placed,
      OffsetDateTime paid,
      Duration waited,
      OptionalInt rating,
      Optional<Address> address,
      List<Line> lines,
      Map<String, List<Long>> counts,
      Box<Duration> box) {}

  record Customer(long customerId, Address homeAddress) {}

  record Tree(int value, List<Tree> children) {}

  record Id(UUID id) {}

  record Span(Duration span) {}

  record Moment(OffsetDateTime at) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Scores(int[] scores) {}

  record Tags(Map<String, Double> tags) {}

  record Odd(List<Box<Thread>> parts) {}

  private final Random random = new Random(1);

  @TempDir Path folder;

  private <T> T maybe(Supplier<T> value) {
    return random.nextInt(4) == 0 ? null : value.get();
  }

  private <T> List<T> some(Supplier<T> value) {
    return Stream.generate(() -> maybe(value)).limit(random.nextInt(4)).toList();
  }

  private Order order() {
    ZonedDateTime now = ZonedDateTime.of(2024, 10, 27, 0, 0, 0, 0, ZoneId.of("Europe/Paris"));
    Supplier<UUID> id = () -> new UUID(random.nextLong(), random.nextLong());
    return new Order(
        maybe(id),
        maybe(() -> now.plusMinutes(random.nextInt(300))),
        maybe(() -> now.toOffsetDateTime().plusNanos(random.nextInt())),
        maybe(() -> Duration.ofMillis(random.nextInt())),
        random.nextBoolean() ? OptionalInt.empty() : OptionalInt.of(random.nextInt(5)),
        Optional.ofNullable(
            maybe(() -> new Address(maybe(() -> "Oslo"), Optional.ofNullable(maybe(() -> 150))))),
        maybe(
            () ->
                some(
                    () ->
                        new Line(
                            id.get(),
                            BigDecimal.valueOf(random.nextInt(), 2),
                            Set.of(DayOfWeek.of(1 + random.nextInt(7)))))),
        maybe(() -> Map.of("a", some(random::nextLong), "b", List.of())),
        maybe(() -> new Box<>(maybe(() -> Duration.ofSeconds(random.nextLong(), 1)))));
  }

  @Test
  void everyKindOfComponentGoesBothWays() {
    List<Order> orders = Stream.generate(this::order).limit(300).toList();
    Frame frame = Frame.ofRecords(Order.class, orders);
    assertThat(frame.schema().types())
        .map(DataType::toString)
        .containsExactly(
            "STRING",
            "INSTANT",
            "INSTANT(ns)",
            "DECIMAL(18,6)",
            "INT",
            "STRUCT<city:STRING,zipCode:INT>",
            "LIST<STRUCT<product:STRING,price:DECIMAL(18,2),days:LIST<STRING>>>",
            "LIST<STRUCT<key:STRING,value:LIST<LONG>>>",
            "STRUCT<content:DECIMAL(28,9)>");
    assertThat(frame.toRecords(Order.class)).isEqualTo(orders);
    frame.write(folder.resolve("orders.isam"));
    assertThat(read(folder.resolve("orders.isam")).toRecords(Order.class)).isEqualTo(orders);
    assertThat(Frame.ofRecords(Order.class, List.of()).toRecords(Order.class)).isEmpty();
  }

  @Test
  void aFrameIsACopy() {
    List<Line> lines = new ArrayList<>();
    Frame frame =
        Frame.ofRecords(
            Order.class, List.of(new Order(null, null, null, null, null, null, lines, null, null)));
    lines.add(new Line(null, null, null));
    assertThat(frame.toRecords(Order.class).get(0).lines()).isEmpty();
  }

  @Test
  void momentsOfSeveralZonesComeBackInUtc() {
    OffsetDateTime noon = OffsetDateTime.parse("2024-06-01T12:00+02:00");
    Moment other = new Moment(noon.withOffsetSameInstant(ZoneOffset.ofHours(-5)));
    assertThat(
            Frame.ofRecords(Moment.class, List.of(new Moment(noon), other)).toRecords(Moment.class))
        .containsOnly(new Moment(OffsetDateTime.parse("2024-06-01T10:00Z")));
  }

  @Test
  void namesMatchInAnotherCaseAndFlattenedColumnsMakeARecord() {
    Frame flat =
        Frame.of(
            Column.ofInts("CUSTOMER_ID", 1, 2),
            Column.ofStrings("home_address.city", "Oslo", null),
            Column.of("home_address.Zip Code", DataType.LONG, Arrays.asList(150L, null)));
    assertThat(flat.toRecords(Customer.class))
        .containsExactly(
            new Customer(1, new Address("Oslo", Optional.of(150))), new Customer(2, null));
    Frame twice = flat.with(col("CUSTOMER_ID").plus(1).as("customer_id"));
    assertThatThrownBy(() -> twice.toRecords(Customer.class))
        .hasMessageContaining("'customerId' could be any of [CUSTOMER_ID, customer_id]");
    assertThat(
            twice.rename("customer_id", "customerId").toRecords(Customer.class).get(0).customerId())
        .isEqualTo(2);
    assertThatThrownBy(() -> flat.drop("home_address.city").toRecords(Customer.class))
        .hasMessageContaining("no column 'home_address.city'");
  }

  @Test
  void otherFormsOfACellAreTakenWhereTheyAreExact() {
    Frame lists =
        Frame.of(Column.of("scores", DataType.list(DataType.LONG), List.of(List.of(1L, 2L))));
    assertThat(lists.toRecords(Scores.class).get(0).scores()).containsExactly(1, 2);
    assertThat(Frame.ofRecords(Scores.class, lists.toRecords(Scores.class)).column(0).toList())
        .containsExactly(List.of(1, 2));
    assertThat(Frame.of(Column.ofDoubles("span", -1.1)).toRecords(Span.class))
        .containsExactly(new Span(Duration.ofMillis(-1100)));
    assertThat(
            Frame.of(Column.of("id", DataType.BINARY, List.of(new byte[16]))).toRecords(Id.class))
        .containsExactly(new Id(new UUID(0, 0)));
    DataType struct = DataType.parse("STRUCT<a:LONG,b:DOUBLE>");
    assertThat(
            Frame.of(Column.of("tags", struct, List.of(Map.of("a", 1, "b", 0.5))))
                .toRecords(Tags.class))
        .containsExactly(new Tags(Map.of("a", 1.0, "b", 0.5)));
  }

  @Test
  void whatDoesNotFitIsNamed() {
    assertThatThrownBy(
            () -> Frame.of(Column.ofStrings("id", null, "1-1-1-1-1")).toRecords(Id.class))
        .hasMessage("Cannot take column 'id' in row 1. No UUID can hold 1-1-1-1-1");
    DataType longs = DataType.list(DataType.LONG);
    assertThatThrownBy(
            () ->
                Frame.of(Column.of("scores", longs, List.of(List.of(1L << 40))))
                    .toRecords(Scores.class))
        .hasMessageContainingAll("'scores[]' in row 0", "1099511627776");
    assertThatThrownBy(() -> Frame.of(Column.ofStrings("scores", "[1]")).toRecords(Scores.class))
        .hasMessageContainingAll("'scores' is STRING", "readNested");
    List<Object> twice = List.of(Map.entry("a", 1.0), Map.entry("a", 2.0));
    DataType map = DataType.map(DataType.STRING, DataType.DOUBLE);
    assertThatThrownBy(() -> Frame.of(Column.of("tags", map, List.of(twice))).toRecords(Tags.class))
        .hasMessageContaining("repeats a key");
    assertThatThrownBy(() -> Frame.ofRecords(Tree.class, List.of()))
        .hasMessageContaining("'children'. The record Tree is within itself");
    assertThatThrownBy(() -> Frame.ofRecords(Odd.class, List.of()))
        .hasMessageContainingAll("'parts.content'", "java.lang.Thread");
  }
}
