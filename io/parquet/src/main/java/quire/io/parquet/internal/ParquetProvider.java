package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.core.internal.data.Names;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.columnar.Keys;
import quire.io.parquet.Parquet;

/** Offers Parquet by its extension, and to the command line. */
public final class ParquetProvider implements FormatProvider {
  private static final List<String> KEYS =
      List.of(
          "parquet.compression",
          "parquet.block.size",
          "parquet.page.size",
          "parquet.dictionary",
          Keys.CSV_FORMAT);

  @Override
  public List<String> extensions() {
    // The manual of pandas puts the codec of the pages after the extension.
    return List.of(".parquet", ".parquet.gzip", ".parquet.snappy", ".parquet.zstd");
  }

  @Override
  public Map<String, String> options() {
    return Map.of(Keys.NANOSECONDS, Keys.NANOSECONDS_HELP);
  }

  /**
   * Also takes the keys of csv2parquet2orc, as its README, its code and parquet-java spell them.
   */
  @Override
  public Format format(Map<String, String> options) {
    Parquet format = Parquet.format();
    for (Map.Entry<String, String> option : options.entrySet()) {
      String key = option.getKey();
      String value = option.getValue();
      format =
          switch (key) {
            case "parquet.compression", "parquet.compress" ->
                format.compression(Keys.compression(value));
            case "parquet.block.size", "parquet.BLOCK_SIZE", "parquet.DEFAULT_BLOCK_SIZE" ->
                format.rowGroupBytes(Keys.number(key, value));
            case "parquet.page.size", "parquet.PAGE_SIZE", "parquet.DEFAULT_PAGE_SIZE" ->
                format.pageBytes(Keys.number(key, value));
            case "parquet.dictionary", "parquet.enabledictionary", "parquet.enable.dictionary" ->
                format.dictionary(Keys.flag(key, value));
            case Keys.SCHEMA -> format.schema(value);
            case Keys.CSV_FORMAT -> format.binaryNotation(Keys.binary(value));
            case Keys.NANOSECONDS -> format.nanoseconds(Keys.flag(key, value));
            default -> throw Names.unknown("Parquet key", key, KEYS);
          };
    }
    return format;
  }

  @Override
  public Optional<String> meta(Path file) throws IOException {
    return Optional.of(ParquetReport.meta(Footer.open(file)));
  }

  @Override
  public Optional<String> nativeSchema(Path file, boolean extended) throws IOException {
    return Optional.of(ParquetReport.schema(Footer.open(file), extended));
  }
}
