package quire.io.arrow.internal;

import java.util.List;
import java.util.Map;
import quire.core.internal.data.Names;
import quire.io.Format;
import quire.io.arrow.Arrow;
import quire.io.internal.FormatProvider;
import quire.io.internal.columnar.Keys;

/** Offers Arrow files by their extensions, and to the command line. */
public final class ArrowProvider implements FormatProvider {
  private static final String CODEC = "arrow.compression";

  @Override
  public List<String> extensions() {
    return List.of(".arrow", ".feather", ".arrows");
  }

  @Override
  public Format format(Map<String, String> options) {
    for (String key : options.keySet()) {
      if (!key.equals(CODEC)) {
        throw Names.unknown("Arrow key", key, List.of(CODEC));
      }
    }
    return Arrow.format().compression(Keys.compression(options.getOrDefault(CODEC, "NONE")));
  }
}
