package quire.core.internal.function.text;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;

/** Writes the values of one type as a {@link Spelling} says. */
public final class Printer {
  private final DataType type;
  private final boolean comma;
  private final @Nullable DatePattern dates;

  public Printer(DataType type, Spelling spelling) {
    DatePattern pattern = spelling.dates();
    this.type = type;
    comma = spelling.decimalMark() == ',' && type.isNumeric();
    dates = pattern != null && pattern.types().contains(type) ? pattern : null;
  }

  /** Appends value {@code i} of a batch, which must not be null. */
  public void print(Batch batch, int i, TextBuffer out) {
    if (dates != null) {
      out.add(dates.format(requireNonNull(Values.get(type, batch, i))));
      return;
    }
    int start = out.size;
    out.add(type, batch, i);
    for (int at = start; comma && at < out.size; at++) {
      if (out.bytes[at] == '.') {
        out.bytes[at] = ',';
      }
    }
  }
}
