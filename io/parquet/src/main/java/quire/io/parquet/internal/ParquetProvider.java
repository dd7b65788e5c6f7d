package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;
import quire.io.parquet.Parquet;

/** Offers Parquet by its extension, and to the command line. */
public final class ParquetProvider implements FormatProvider {
  private static final OptionTable<Parquet> OPTIONS =
      new OptionTable<Parquet>()
          .add(
              "nanoseconds",
              OptionTable.NANOSECONDS,
              (format, text) -> format.nanoseconds(OptionTable.flag(text)))
          .key(
              List.of("parquet.compression", "parquet.compress"),
              "a codec",
              (format, text) -> format.compression(OptionTable.compression(text)))
          .key(
              List.of("parquet.block.size", "parquet.BLOCK_SIZE", "parquet.DEFAULT_BLOCK_SIZE"),
              "a number of bytes",
              (format, text) ->
                  format.rowGroupBytes(OptionTable.number("parquet.block.size", text)))
          .key(
              List.of("parquet.page.size", "parquet.PAGE_SIZE", "parquet.DEFAULT_PAGE_SIZE"),
              "a number of bytes",
              (format, text) -> format.pageBytes(OptionTable.number("parquet.page.size", text)))
          .key(
              List.of(
                  "parquet.dictionary", "parquet.enabledictionary", "parquet.enable.dictionary"),
              OptionTable.TRUTH,
              (format, text) -> format.dictionary(OptionTable.flag(text)))
          .declarable(Parquet::schema, Parquet::binaryNotation);

  @Override
  public boolean storesTypes() {
    return true;
  }

  @Override
  public List<String> extensions() {
    // The manual of pandas puts the codec of the pages after the extension.
    return List.of(".parquet", ".parquet.gzip", ".parquet.snappy", ".parquet.zstd");
  }

  @Override
  public Map<String, String> options() {
    return OPTIONS.help();
  }

  /**
   * Also takes the keys of csv2parquet2orc, as its README, its code and parquet-java spell them.
   */
  @Override
  public Format format(Map<String, String> options) {
    return OPTIONS.applyAll(Parquet.format(), options, "Parquet key");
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
