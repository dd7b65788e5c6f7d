package quire.io.arrow.internal;

import java.util.List;
import java.util.Map;
import quire.io.Format;
import quire.io.arrow.Arrow;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers Arrow files by their extensions, and to the command line. */
public final class ArrowProvider implements FormatProvider {
  private static final OptionTable<Arrow> OPTIONS =
      new OptionTable<Arrow>()
          .key(
              List.of("arrow.compression"),
              "a codec",
              (format, text) -> format.compression(OptionTable.compression(text)));

  @Override
  public boolean storesTypes() {
    return true;
  }

  @Override
  public List<String> extensions() {
    return List.of(".arrow", ".feather", ".arrows");
  }

  @Override
  public Format format(Map<String, String> options) {
    return OPTIONS.applyAll(Arrow.format(), options, "Arrow key");
  }
}
