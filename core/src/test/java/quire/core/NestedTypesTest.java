package quire.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.text.Reading;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

class NestedTypesTest {
  private static final DataType ITEMS =
      DataType.parse("list<struct<id: long, \"a \"\"b\"\"\": decimal(30,2), tags: list<string>>>");
  private static final String JSON =
      "[{\"id\":1,\"a \\\"b\\\"\":2.50,\"tags\":[\"x\\u0000\\u0001\",null,\"\"]},null,{\"id\":null,\"a \\\"b\\\"\":null,\"tags\":[]}]";

  private static List<Object> values(Vector vector, int rows) {
    return new Table(Schema.of(Field.of("v", vector.type())), List.of(vector), rows)
        .column(0)
        .toList();
  }

  @Test
  void onlyATypeThatIsNotNestedHasAKind() {
    assertThat(List.of(ITEMS, ITEMS.element(), DataType.LONG))
        .extracting(DataType::isList, DataType::isStruct, TypeKind::of)
        .containsExactly(
            tuple(true, false, TypeKind.LIST),
            tuple(false, true, TypeKind.STRUCT),
            tuple(false, false, TypeKind.LONG));
    for (DataType nested : List.of(ITEMS, ITEMS.element())) {
      assertThatThrownBy(nested::kind)
          .isInstanceOf(QuireException.class)
          .hasMessageContainingAll(nested.toString(), "isList()", "isStruct()", "isNested()");
    }
    for (DataType.Kind kind : DataType.Kind.values()) {
      DataType type = DataType.parse(kind == DataType.Kind.DECIMAL ? "decimal(9,2)" : kind.name());
      assertThat(type.kind()).isEqualTo(kind);
      assertThat(TypeKind.of(type).name()).isEqualTo(kind.name());
    }
  }

  @Test
  void aTypeReadsBackFromItsText() {
    assertThat(ITEMS)
        .hasToString("LIST<STRUCT<id:LONG,\"a \"\"b\"\"\":DECIMAL(30,2),tags:LIST<STRING>>>");
    assertThat(DataType.parse(ITEMS.toString())).isEqualTo(ITEMS);
    assertThat(DataType.parse("map<string, datetime(ns)>"))
        .isEqualTo(DataType.map(DataType.STRING, DataType.DATETIME_NS));
    assertThat(DataType.parse("STRUCT<\"\":INT,\"\"\"\":STRUCT<>>").fields().names())
        .containsExactly("", "\"");
    assertThatThrownBy(() -> DataType.parse("list<long")).hasMessageContaining("LIST<LONG>");
    assertThatThrownBy(() -> DataType.parse("list<".repeat(100_000)))
        .hasMessageContaining("64 deep");
  }

  @Test
  void valuesGoToJsonAndBack() {
    assertThat(Texts.of(Reading.of(ITEMS).value(JSON))).isEqualTo(JSON);
    assertThat(Reading.of(ITEMS).value("[{\"other\":1}]")).isNull();
    assertThat(Reading.of(DataType.parse("list<double>")).value("[-0.0, \"NaN\", 1e300]"))
        .isEqualTo(List.of(-0.0, Double.NaN, 1e300));
    assertThat(Reading.of(DataType.parse("map<int,bool>")).value("{\"7\": true}"))
        .isEqualTo(List.of(Map.of("key", 7, "value", true)));
  }

  @Test
  void partsAreTheSameHoweverTheyAreHeld() {
    Object items = Reading.of(ITEMS).value(JSON);
    List<Object> rows = Arrays.asList(items, null, List.of(), items);
    Vector whole = Columns.vector(Field.of("v", ITEMS), rows::get);
    Vector columns = Nesting.stored(whole, 4);
    Layout halves = Layout.uniform(4, 2);
    Vector parted =
        Concat.of(
            ITEMS, () -> halves, List.of(columns, Gather.of(whole, new Sequence(Extent.of(2)))));
    Vector same = Stored.ofSlots(DataType.LONG, 4, row -> row);
    for (Vector list :
        List.of(whole, columns, parted, Gather.of(columns, same), Gather.of(parted, same))) {
      assertThat(values(list, 4)).isEqualTo(rows);
      assertThat(values(Nesting.lengths(list), 4)).containsExactly(3L, null, 0L, 3L);
      Vector elements = Nesting.flatten(list, Extent.of(4));
      assertThat(values(Nesting.field(elements, 0), 6))
          .containsExactly(1L, null, null, 1L, null, null);
      assertThat(values(Nesting.presence(elements), 3)).containsExactly(true, null, true);
    }
  }
}
