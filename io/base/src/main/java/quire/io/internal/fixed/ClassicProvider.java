package quire.io.internal.fixed;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import quire.io.ClassicVolume;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers classic volumes by their extension, and to the command line. */
public final class ClassicProvider implements FormatProvider {
  @Override
  public boolean storesTypes() {
    return true;
  }

  @Override
  public List<String> extensions() {
    return List.of(".bin");
  }

  private static OptionTable<ClassicVolume> all() {
    return new OptionTable<ClassicVolume>()
        .add(
            "byte-order",
            "big or little: the order of the bytes of a classic volume",
            (format, text) ->
                switch (text.toLowerCase(Locale.ROOT)) {
                  case "big" -> format.byteOrder(ByteOrder.BIG_ENDIAN);
                  case "little" -> format.byteOrder(ByteOrder.LITTLE_ENDIAN);
                  default -> throw new IllegalArgumentException();
                })
        .add(
            "width",
            "the bytes that a classic volume gives to each text value; by default 128",
            (format, text) -> format.width(Integer.parseInt(text)));
  }

  @Override
  public Map<String, String> options() {
    return all().help();
  }

  @Override
  public Format format(Map<String, String> options) {
    return all().apply(ClassicVolume.format(), options);
  }
}
