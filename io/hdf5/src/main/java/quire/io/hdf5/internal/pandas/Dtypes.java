package quire.io.hdf5.internal.pandas;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.hdf5.internal.read.Strand;

/** Gives stored numbers and bytes the meaning that pandas' attributes give them. */
final class Dtypes {
  private static final Pattern TICKS =
      Pattern.compile("(datetime|timedelta)64(?:\\[(s|ms|us|ns)(, .*)?])?");
  private static final long NOT_A_TIME = Long.MIN_VALUE;
  private static final long ORDINAL_OF_1970 = 719_163;

  private final Charset charset;
  private final byte[] missingText;
  private final Hdf5Object group;

  Dtypes(Hdf5Object group) {
    this.group = group;
    String encoding = Pandas.attribute(group, "encoding") instanceof String name ? name : "UTF-8";
    charset =
        Stream.of(encoding, encoding.replaceAll("[-_]", ""))
            .filter(Charset::isSupported)
            .findFirst()
            .map(Charset::forName)
            .orElseThrow(() -> Unsupported.feature("the encoding " + encoding));
    missingText =
        (Pandas.attribute(group, "nan_rep") instanceof String text ? text : "nan")
            .getBytes(charset);
  }

  /** Returns the column that pandas would make of one with this dtype or kind. */
  Strand apply(Strand stored, String dtype, boolean zoned) {
    Matcher ticks = TICKS.matcher(dtype);
    if (ticks.matches()) {
      int digits =
          3
              * List.of("s", "ms", "us", "ns")
                  .indexOf(Objects.requireNonNullElse(ticks.group(2), "ns"));
      if (ticks.group(1).equals("timedelta")) {
        Strand nanos = scaled(stored, DataType.LONG, Slots.powerOfTen(9 - digits));
        return new Strand(nanos.field().withMetadata("unit", "ns"), false, nanos.from());
      }
      boolean instant = zoned || ticks.group(3) != null;
      DataType type =
          digits == 9
              ? (instant ? DataType.INSTANT_NS : DataType.DATETIME_NS)
              : instant ? DataType.INSTANT : DataType.DATETIME;
      return scaled(stored, type, Slots.powerOfTen(type.scale() - digits));
    }
    if (dtype.startsWith("period") || dtype.startsWith("complex")) {
      throw Unsupported.feature("the pandas type " + dtype);
    }
    if (dtype.equals("date")) {
      return stored.map(
          DataType.DATE,
          (in, out) -> {
            for (int i = 0; i < out.size; i++) {
              out.values[i] = in.values[i] - ORDINAL_OF_1970;
            }
          });
    }
    if (stored.type().isFloating()) {
      return stored.map(
          stored.type(),
          (in, out) -> {
            System.arraycopy(in.values, 0, out.values, 0, out.size);
            for (int i = 0; i < out.size; i++) {
              if (Double.isNaN(in.real(i))) {
                out.setNull(i);
              }
            }
          });
    }
    return stored.type().equals(DataType.STRING) ? stored.map(DataType.STRING, this::text) : stored;
  }

  private Strand scaled(Strand stored, DataType type, long factor) {
    return stored.map(
        type,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long ticks = in.values[i];
            out.values[i] = ticks * factor;
            if (ticks == NOT_A_TIME) {
              out.setNull(i);
            } else if (Math.multiplyHigh(ticks, factor) != out.values[i] >> 63) {
              throw group.error("has a time of " + ticks + " ticks, which does not fit " + type);
            }
          }
        });
  }

  private void text(Batch in, Batch out) {
    Dictionary texts = in.dictionary;
    boolean utf8 = charset.equals(StandardCharsets.UTF_8);
    out.dictionary = utf8 ? texts : Dictionary.NONE;
    for (int i = 0; i < out.size; i++) {
      int code = in.code(i);
      out.values[i] = code;
      if (Arrays.equals(
          texts.bytes(), texts.start(code), texts.end(code), missingText, 0, missingText.length)) {
        out.setNull(i);
      } else if (!utf8) {
        out.setString(i, new String(texts.copy(code), charset));
      }
    }
  }

  /** Returns the values that a column of codes names, where -1 is null. */
  Strand decode(Strand codes, Vector values, long count) {
    Strand index =
        codes.map(
            DataType.LONG,
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                out.values[i] = in.values[i];
                if (in.values[i] == -1) {
                  out.setNull(i);
                } else if (in.values[i] < 0 || in.values[i] >= count) {
                  throw group.error("is damaged: the code " + in.values[i] + " has no label");
                }
              }
            });
    return new Strand(
        codes.field().withType(values.type()),
        false,
        first -> Gather.of(values, index.from().apply(first)));
  }
}
