package quire.io.orc.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.core.internal.store.Region;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Keys;
import quire.io.orc.Orc;

/** Offers ORC by its extension, and to the command line. */
public final class OrcProvider implements FormatProvider {
  @Override
  public List<String> extensions() {
    return List.of(".orc");
  }

  @Override
  public Map<String, String> options() {
    return Map.of(Keys.NANOSECONDS, Keys.NANOSECONDS_HELP);
  }

  /** Also takes the keys of csv2parquet2orc, as its README and orc-core spell them. */
  @Override
  public Format format(Map<String, String> options) {
    Orc format = Orc.format();
    for (Map.Entry<String, String> option : options.entrySet()) {
      String key = option.getKey();
      String value = option.getValue();
      format =
          switch (key) {
            case "orc.compression" -> format.property(OrcWriter.CODEC, value);
            case Keys.SCHEMA -> format.schema(value);
            case Keys.CSV_FORMAT -> format.binaryNotation(Keys.binary(value));
            case Keys.NANOSECONDS -> format.nanoseconds(Keys.flag(key, value));
            default -> format.property(key, value);
          };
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
