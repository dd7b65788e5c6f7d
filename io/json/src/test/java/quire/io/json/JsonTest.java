package quire.io.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Row;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Tuning;
import quire.io.Formats;

class JsonTest {
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  /** Reads text in which an apostrophe stands for a quote. */
  private Cursor read(String text, Json format) throws IOException {
    return Formats.read(
        Files.writeString(folder.resolve("test.jsonl"), text.replace('\'', '"')), format);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1                    | null                   | LONG          | 1
          1                    | 2.5                    | DOUBLE        | 1.0
          NaN                  | 'Infinity'             | DOUBLE        | NaN
          1                    | 18446744073709551616   | DECIMAL(20,0) | 1
          9007199254740993     | 0.5                    | STRING        | 9007199254740993
          1e999                | 0.5                    | STRING        | 1e999
          1.50                 | 'x'                    | STRING        | 1.50
          '007'                | '8'                    | STRING        | 007
          true                 | false                  | BOOL          | true
          '2020-01-31'         | null                   | DATE          | 2020-01-31
          '2020-01-31'         | 'soon'                 | STRING        | 2020-01-31
          '2020-01-31T01:00:00+01:00' | null            | INSTANT       | 2020-01-31T00:00:00Z
          [1.10, {'b': null}]  | []                     | STRING        | [1.10,{"b":null}]
          {'b': 1}             | 2                      | STRING        | {"b":1}
          {}                   | null                   | STRING        | {}
          """)
  void theTypeComesFromAllRows(String first, String last, String type, String text)
      throws IOException {
    Column column =
        read(("{'a':" + first + "}\n").repeat(3000) + "{'a':" + last + "}", Json.format())
            .column("a");
    assertThat(column.type()).hasToString(type);
    assertThat(Texts.of(column.get(0))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s\n%s\n%s\n", "\uFEFF%s\r\n\r\n%s\r\n%s", "[\n  %s,\n  %s,\n  %s\n]"})
  void objectsFlattenAndMissingKeysAreNull(String layout) throws IOException {
    Cursor table =
        read(layout.formatted("{'a':{'b':{'c':1}}}", "{'d':'x','a':null}", "{}"), Json.format());
    assertThat(table.map(Row::toString))
        .containsExactly("{a.b.c=1, d=null}", "{a.b.c=null, d=x}", "{a.b.c=null, d=null}");
  }

  @Test
  void anObjectWhoseKeysAreDataStaysText() throws IOException {
    String rows =
        IntStream.range(0, 1500)
            .mapToObj(i -> "{'m':{'k" + i + "':1}}")
            .collect(Collectors.joining("\n"));
    assertThat(read(rows, Json.format()).get(1499)).hasToString("{m={\"k1499\":1}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':300}        | column 'a' is BYTE and cannot hold
          {'a':1.5}        | column 'a' is BYTE and cannot hold
          {'a':1,'a':2}    | occurs twice
          {'a':1           | truncated
          5                | must be an object
          {'b':'\\ud800'}  | cannot hold
          """)
  void faultsNameTheirLine(String second, String reason) {
    assertThatThrownBy(() -> read("{'a':1}\n" + second, Json.format().type("a", DataType.BYTE)))
        .hasMessageContainingAll("test.jsonl at line 2", reason);
  }

  private String table(String text, Json format) throws IOException {
    Path file = Files.writeString(folder.resolve("t.json"), text.replace('\'', '"'));
    return String.join(" ", Formats.read(file, format).map(Row::toString));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          data.items | {'n':[0],'data':{'items':[{'a':1},{'a':2}],'next':{'items':5}}}
          $.data.items[*] | {'data':{'items':[{'a':1}]}} {'data':{'items':null}} {'data':{'items':[{'a':2}]}}
          pages.rows | {'pages':[{'rows':[{'a':1}]},{'rows':{'a':2}}]}
          [1] | [{'page':1},[{'a':1},{'a':2}]]
          odata.value | {'odata':1,'odata.value':[{'a':1},{'a':2}]}
          """)
  void rowsAreFoundAtAPath(String path, String text) throws IOException {
    assertThat(table(text, Json.format().rows(path))).isEqualTo("{a=1} {a=2}");
  }

  @Test
  void aPathThatLeadsNowhereIsRefused() {
    assertThatThrownBy(() -> table("{'data':{'items':[]}}", Json.format().rows("data.item")))
        .hasMessageContainingAll("data.item'", "[items]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':{'0':1,'1':2},'b':{'0':'x','1':null}} | {a=1, b=x} {a=2, b=null}
          {'a':{'7':1,'3':2}} | {index=7, a=1} {index=3, a=2}
          {'0':{'a':1,'b':'x'},'1':{'a':2,'b':null}} | {a=1, b=x} {a=2, b=null}
          {'columns':['a','b'],'index':[0,1],'data':[[1,'x'],[2,null]]} | {a=1, b=x} {a=2, b=null}
          {'data':[[1]],'index':['p'],'columns':['index']} | {level_0=p, index=1}
          {'schema':{'fields':[]},'data':[{'index':0,'a':1}]} | {a=1}
          [[1,'x'],[2,null]] | {col_0=1, col_1=x} {col_0=2, col_1=null}
          {'features':[{'properties':{'m':1}},{'properties':null}],'type':'FeatureCollection'} | {properties.m=1} {properties.m=null}
          {'home':{'x':1},'work':{'x':2}} | {home.x=1, work.x=2}
          {'columns':['a'],'data':[1]} | {columns=["a"], data=[1]}
          {'a':{'0':1}} {'a':{'0':2}} | {a.0=1} {a.0=2}
          """)
  void aPlainLayoutIsRecognised(String text, String rows) throws IOException {
    assertThat(table(text, Json.format())).isEqualTo(rows);
  }

  @Test
  void anOrientationCanBeGiven() throws IOException {
    String text = "{'home':{'x':1},'work':{'x':2}}";
    Json columns = Json.format().orient("columns");
    assertThat(table(text, columns)).isEqualTo("{index=x, home=1, work=2}");
    assertThat(table(text, Json.format().orient("index")))
        .isEqualTo("{index=home, x=1} {index=work, x=2}");
    assertThat(table("{'a':[1,2],'b':[3,4]}", columns)).isEqualTo("{a=1, b=3} {a=2, b=4}");
    assertThatThrownBy(() -> table("{'a':{'p':1,'q':2},'b':{'q':1,'p':2}}", columns))
        .hasMessageContaining("'b' has other rows");
    assertThatThrownBy(() -> table(text, Json.format().orient("split")))
        .hasMessageContaining("'columns' and 'data'");
  }

  @Test
  void sparseKeysTakeRoomOnlyForTheirValues() throws IOException {
    int size = 20_000;
    String rows =
        IntStream.range(0, size)
            .mapToObj(i -> "{'k%d':%<d%s}".formatted(i, i % 100 == 7 ? ",'s':'v" + i + "'" : ""))
            .collect(Collectors.joining("\n"));
    Cursor table = read(rows, Json.format());
    assertThat(table.column("k19999").stream().filter(Objects::nonNull).toList())
        .isEqualTo(List.of(19_999L));
    List<String> text =
        IntStream.range(0, size).mapToObj(i -> i % 100 == 7 ? "v" + i : null).toList();
    assertThat(table.column("s").toList()).isEqualTo(text);
    assertThat(table.select("s").gather(19_907, 8, 7).map(Row::toString))
        .containsExactly("{s=v19907}", "{s=null}", "{s=v7}");
  }

  @Test
  void writesEachLayout() throws IOException {
    Cursor table =
        Cursor.of(Column.ofDoubles("x", 0.5, Double.NaN), Column.ofStrings("\"", "é", null));
    for (String name : List.of("t.jsonl", "t.json", "t.cbor", "t.ndjson.gz")) {
      Formats.write(table, folder.resolve(name));
      assertThat(Formats.read(folder.resolve(name)).toList()).isEqualTo(table.toList());
    }
    String first = "{\"x\":0.5,\"\\\"\":\"é\"}";
    String second = "{\"x\":\"NaN\",\"\\\"\":null}";
    assertThat(Files.readString(folder.resolve("t.jsonl"))).isEqualTo(first + "\n" + second + "\n");
    assertThat(Files.readString(folder.resolve("t.json")))
        .isEqualTo("[\n" + first + ",\n" + second + "\n]\n");
  }

  @Test
  void readsTheNumbersOfTheCborStandard() throws IOException {
    // RFC 8949 gives c349010000000000000000 as -18446744073709551617, and c48221196ab3 as 273.15.
    byte[] bytes =
        HexFormat.of()
            .parseHex("a3" + "6161c349010000000000000000" + "6162c48221196ab3" + "61634200ff");
    assertThat(Formats.read(Files.write(folder.resolve("t.cbor"), bytes)).get(0))
        .hasToString("{a=-18446744073709551617, b=273.15, c=0x00FFx0}");
  }

  private static String randomValue(Random random, int kind, int depth) {
    int chosen = random.nextInt(150) == 0 ? random.nextInt(10) : random.nextInt(8) == 0 ? 0 : kind;
    return switch (depth == 0 ? chosen % 7 : chosen) {
      case 0 -> "null";
      case 1 -> Integer.toString(random.nextInt(100));
      case 2 -> random.nextInt(40) == 0 ? "0.5" : "3";
      case 3 -> random.nextInt(40) == 0 ? "'2020-01-31T10:00:00.000000001'" : "'2020-01-31'";
      case 4 -> "'é\\n" + random.nextInt(5) + "'";
      case 5 -> random.nextInt(40) == 0 ? "123456789012345678901234" : "7";
      case 6 -> "true";
      case 7 ->
          random.nextBoolean()
              ? "[]"
              : "["
                  + randomValue(random, 2, depth - 1)
                  + ", "
                  + randomValue(random, 1, depth - 1)
                  + "]";
      case 8 -> "[" + randomValue(random, 9, depth - 1) + "]";
      default ->
          "{'x':"
              + randomValue(random, 2, depth - 1)
              + (random.nextInt(30) == 0 ? ",'y':" + randomValue(random, 7, depth - 1) : "")
              + "}";
    };
  }

  @Test
  void howAFileIsCutChangesNothing() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder();
      for (int row = random.nextInt(120); row >= 0; row--) {
        StringJoiner object = new StringJoiner(",", "{", "}\n");
        for (int key = 0; key < 10; key++) {
          if (random.nextInt(10) >= key % 3 * 4) {
            object.add("'k" + key + "':" + randomValue(random, key, 3));
          }
        }
        text.append(object);
      }
      for (Json format : List.of(Json.format(), Json.format().nested())) {
        Tuning.DEFAULT.install();
        Cursor whole = read(text.toString(), format);
        new Tuning(3, 16).install();
        Cursor cut = read(text.toString(), format);
        assertThat(cut.schema()).as("seed " + seed).isEqualTo(whole.schema());
        assertThat(cut.toList()).as("seed " + seed).isEqualTo(whole.toList());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
  {'a':1,'a':2}        | 201: the key 'a' occurs twice
  {'b':{'c':1,'c':2}}  | 201: the key 'b.c' occurs twice
  {'a':'x'}            | 201: column 'a' is LONG and cannot hold 'x'
  {'a':{'b':1}         | 202:
  {'a':1,}             | 201: Unexpected character
  """)
  void aFaultInALaterPartNamesItsLine(String bad, String reason) {
    new Tuning(3, 4).install();
    String good = "{'a':1}\r\n".repeat(200);
    assertThatThrownBy(() -> read(good + bad + "\n" + good, Json.format().type("a", DataType.LONG)))
        .hasMessageContaining("test.jsonl at line " + reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
  [1]            | [2.5, null]    | LIST<DOUBLE>             | [1.0]
  []             | [['2020-01-31']] | LIST<LIST<DATE>>       | []
  []             | null           | LIST<STRING>             | []
  [1, 'a', [2]]  | []             | LIST<STRING>             | ["1","a","[2]"]
  {}             | {'b': true}    | STRUCT<b:BOOL>           | {"b":null}
  {'b': [1]}     | {'b': 2}       | STRUCT<b:STRING>         | {"b":"[1]"}
  [1]            | {'b': 2}       | STRING                   | [1]
  """)
  void nestedTypesComeFromAllRows(String first, String last, String type, String text)
      throws IOException {
    Column column =
        read("{'a':" + first + "}\n{'a':" + last + "}", Json.format().nested()).column("a");
    assertThat(column.type()).hasToString(type);
    assertThat(Texts.of(column.get(0))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(ints = {64, 65_536})
  void aNestedObjectWhoseKeysAreDataIsAMap(int blockRows) throws IOException {
    new Tuning(16, blockRows).install();
    String rows =
        IntStream.range(0, 1500)
            .mapToObj(i -> "{'m':{'k" + i + "':[" + (i == 3 ? "0.5" : "1") + "],'z':null}}\n")
            .collect(Collectors.joining());
    Column maps = read(rows, Json.format().nested()).column("m");
    assertThat(maps.type())
        .isEqualTo(DataType.map(DataType.STRING, DataType.list(DataType.DOUBLE)));
    assertThat(Texts.of(maps.get(1499)))
        .isEqualTo("[{\"key\":\"k1499\",\"value\":[1.0]},{\"key\":\"z\",\"value\":null}]");
  }

  @Test
  void aPartOfANestedColumnCanBeGivenAType() throws IOException {
    Json format = Json.format().nested().type("l.p", DataType.decimal(4, 2));
    assertThat(read("{'l':[{'p':1.1}]}", format).get(0)).hasToString("{l=[{\"p\":1.10}]}");
  }
}
