package quire.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.shell.Call.quire;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Row;
import quire.io.Formats;

/** The command lines of csv2parquet2orc. */
class ConverterTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    write("input.csv", "1,\"a,b\"\n2,\n");
    write(
        "input.csv.schema",
        "\uFEFFmessage m {\r\n  OPTIONAL int32 id;\r\n  OPTIONAL binary name (UTF8) ;\r\n}\r\n");
    write("orc.schema", "struct<id:int,\n  name:string>\n");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  /** Runs a line of words, in which {@code @} is the folder. */
  private Call run(String line) {
    return quire(
        Stream.of(line.split(" +"))
            .map(word -> word.replace("@", folder + File.separator))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource({
    "convert -D parquet.compression=GZIP @input.csv -s @input.csv.schema, parquet, GZIP",
    "-D parquet.compress=snappy -Dparquet.dictionary=true convert @input.csv --schema @input.csv.schema, parquet, SNAPPY.*RLE_DICTIONARY",
    "--define parquet.DEFAULT_BLOCK_SIZE=1 convert -D parquet.DEFAULT_PAGE_SIZE=9 @input.csv -s @input.csv.schema, parquet, row groups: 2",
    "convert -D orc.compression=ZIP @input.csv -s @orc.schema, orc, ZLIB",
    "-D orc.compress=LZO -D orc.stripe.size=1 convert @input.csv -s @orc.schema, orc, stripes: 2\\scodec: LZO"
  })
  void keysComeInAnySpellingAndPlace(String line, String format, String meta) {
    assertThat(run(line + " -o @out." + format).result()).isEmpty();
    assertThat(run("cat @out." + format).result()).isEqualTo("id,name\n1,\"a,b\"\n2,\n");
    assertThat(run("meta @out." + format).result()).containsPattern(meta);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          -S | -H 2         ~ title/id|name/1|x|/    ~ x
          --header 1        ~ id,name/1,x            ~ x
          -n NULL           ~ 1,NULL                 ~ null
          -n NULL           ~ 1,"NULL"               ~ NULL
          -n \\N            ~ 1,\\N                  ~ null
          -q '              ~ 1,'a,"b"'              ~ a,"b"
          -H 0              ~ 1,"say \\"hi"" \\\\"   ~ say "hi" \\
          -H 0              ~ /1,C:\\temp\\new\\     ~ C:\\temp\\new\\
          -e ^              ~ 1,a^,b                 ~ a,b
          -e none           ~ 1,"a\\"                ~ a\\
          -f binary         ~ 0x01x0,0x41x0          ~ A
          -Dcsvformat=binary ~ 0x01x0,0x41x0         ~ A
          -f default        ~ 1,0x41x0               ~ 0x41x0
          """)
  void flagsMeanTheSameForBothFormats(String flags, String lines, String name) throws IOException {
    write("in.txt", lines.replace("/", "\r\n"));
    for (String target : List.of("input.csv.schema -o @out.parquet", "orc.schema -o @out.orc")) {
      run("convert " + flags + " @in.txt -s @" + target).result();
      assertThat(Formats.read(folder.resolve(target.split("@", -1)[1])).map(Row::toString))
          .containsExactly("{id=1, name=" + name + "}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          -H 1               ~ h/1,"a/b"//x,c  ~ in.csv, line 5, column 'id': 'x' does not fit
          -H 0               ~ 1,a/2           ~ line 2: it has 1 fields
          -H 0               ~ 1,a/2,b,c       ~ line 2: it has 3 fields
          -H 0               ~ 1,a/2,"b        ~ line 2: a quote
          -D parquet.cmp=GZIP ~ 1,a            ~ key 'parquet.cmp'
          -f hex             ~ 1,a             ~ binary or default
          -H -1              ~ 1,a             ~ a number of lines
          --types LONG       ~ 1,a             ~ --types does not apply
          """)
  void faultsAreNamedAndLeaveNoOutput(String flags, String lines, String message)
      throws IOException {
    write("in.csv", lines.replace('/', '\n'));
    for (String target : List.of("input.csv.schema -o @out.parquet", "orc.schema -o @out.orc")) {
      assertThat(run("convert " + flags + " @in.csv -s @" + target).failure()).contains(message);
    }
    assertThat(folder).isDirectoryNotContaining("glob:**out.*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          -D parquet.PAGE_SIZE=big -o @out.parquet  ~ parquet.page.size must be a whole number
          -D parquet.dictionary=yes -o @out.parquet ~ cannot be 'yes' (true or false)
          -D orc.create.index=yes -o @out.orc       ~ cannot be 'yes' (true or false)
          -D arrow.codec=zstd -o @out.arrow         ~ key 'arrow.codec'
          --block-rows few -o @out.isam             ~ --block-rows must be a whole number
          """)
  void aKeyOrFlagSaysWhatItTakes(String flags, String message) throws IOException {
    write("in.csv", "id\n1\n");
    assertThat(run("convert @in.csv " + flags).failure()).contains(message);
  }

  @Test
  void aSchemaBesideTheInputIsFound() throws IOException {
    write("input.orc.schema", "struct<a:smallint,b:varchar(3)>");
    run("convert @input.csv -o @out.orc").result();
    assertThat(run("schema @out.orc --native").result())
        .isEqualTo("struct<a:smallint,b:varchar(3)>\n");
    assertThat(run("schema @out.orc --extended").result())
        .endsWith("a SMALLINT NULL;\nb VARCHAR(3) NULL;\n");
  }

  @Test
  void withoutASchemaTypesAreInferred() throws IOException {
    write("in.csv", "7;8\nid;n\n1;-\n2;3\n");
    run("convert @in.csv -S ; -H 2 -n - -o @out.parquet").result();
    assertThat(run("schema @out.parquet").result()).isEqualTo("id\tLONG\nn\tLONG\n");
    assertThat(run("convert --header @input.csv -H0 -o -").failure()).contains("only once");
    assertThat(run("convert -D a=b @input.csv -o @out.csv").failure())
        .contains("key a does not apply");
  }

  @Test
  void eachJsonLayoutCanBeNamed() throws IOException {
    write("in.json", "[{\"id\":1}]");
    assertThat(run("convert @in.json -o - --to jsonl").result()).isEqualTo("{\"id\":1}\n");
    run("convert @in.json -o @out.bin --to cbor").result();
    assertThat(Files.readAllBytes(folder.resolve("out.bin")))
        .asHexString()
        .isEqualTo("9FBF62696401FFFF");
    assertThat(run("cat @out.bin --format cbor").result()).isEqualTo("id\n1\n");
  }

  @Test
  void aSchemaAlsoServesOtherInputs() throws IOException {
    write("in.json", "{\"name\":\"x\",\"id\":1}");
    run("convert @in.json -s struct<id:tinyint,name:string> -o @out.orc").result();
    assertThat(run("schema @out.orc").result()).isEqualTo("id\tBYTE\nname\tSTRING\n");
  }
}
