package quire.io.orc.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.core.internal.store.Region;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;
import quire.io.internal.columnar.Damage;
import quire.io.orc.Orc;

/** Offers ORC by its extension, and to the command line. */
public final class OrcProvider implements FormatProvider {
  private static final OptionTable<Orc> OPTIONS =
      new OptionTable<Orc>()
          .add(
              "nanoseconds",
              OptionTable.NANOSECONDS,
              (format, text) -> format.nanoseconds(OptionTable.flag(text)))
          .key(
              List.of(OrcWriter.CODEC, "orc.compression"),
              "a codec",
              (format, text) -> format.property(OrcWriter.CODEC, text))
          .declarable(Orc::schema, Orc::binaryNotation);

  @Override
  public boolean storesTypes() {
    return true;
  }

  @Override
  public List<String> extensions() {
    return List.of(".orc");
  }

  @Override
  public Map<String, String> options() {
    return OPTIONS.help();
  }

  /** Also takes the keys of csv2parquet2orc, as its README and orc-core spell them. */
  @Override
  public Format format(Map<String, String> options) {
    Orc format = OPTIONS.apply(Orc.format(), options);
    for (Map.Entry<String, String> other : OPTIONS.others(options).entrySet()) {
      format = format.property(other.getKey(), other.getValue());
    }
    return format;
  }

  @Override
  public Optional<String> meta(Path file) throws IOException {
    Region region = Region.map(file);
    return Optional.of(Damage.guard(region, () -> OrcReport.meta(region, OneFile.read(region))));
  }

  @Override
  public Optional<String> nativeSchema(Path file, boolean extended) throws IOException {
    return Optional.of(OrcReport.schema(OneFile.read(Region.map(file)), extended));
  }
}
