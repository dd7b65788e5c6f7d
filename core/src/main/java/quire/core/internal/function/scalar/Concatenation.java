package quire.core.internal.function.scalar;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Joins the texts of several values. */
public final class Concatenation {
  private Concatenation() {}

  /** Returns the texts one after another, or null if any value is null. */
  public static Vector of(List<Named> parts) {
    Vector[] texts =
        parts.stream()
            .map(part -> Conversions.cast(part, DataType.STRING, false))
            .toArray(Vector[]::new);
    return new Kernel(
        DataType.STRING,
        (in, out) -> {
          TextBuffer joined = new TextBuffer();
          for (int i = 0; i < out.size; i++) {
            if (!out.isNull(i)) {
              joined.size = 0;
              for (Batch part : in) {
                joined.add(DataType.STRING, part, i);
              }
              out.setText(i, joined.bytes, 0, joined.size);
            }
          }
        },
        texts);
  }
}
