package quire.io.orc.internal;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.apache.orc.OrcFile.WriterVersion;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.io.internal.columnar.Meaning;
import quire.io.internal.columnar.PartedTable;

/** Turns the statistics of a stripe into a zone, leaving out those that a writer got wrong. */
final class OrcZones {
  private static final long JULIAN_DAYS = LocalDate.of(1583, 1, 1).toEpochDay();
  private static final long DAY_MILLIS = 86_400_000;

  private OrcZones() {}

  static Zone of(
      OrcProto.ColumnStatistics known,
      long rows,
      TypeDescription stored,
      DataType type,
      WriterVersion version) {
    if (!known.hasNumberOfValues() || !stored.getCategory().isPrimitive()) {
      return Zone.UNKNOWN;
    }
    boolean nulls = known.getHasNull() || known.getNumberOfValues() != rows;
    Batch bounds = new Batch().reset(2);
    if (known.getNumberOfValues() == 0) {
      return known.getHasNull() ? Zone.empty(true) : Zone.UNKNOWN;
    }
    if (!version.includes(WriterVersion.HIVE_8732)
        || !bound(known, stored, type, version, bounds)) {
      return Zone.UNKNOWN.withNulls(nulls);
    }
    return PartedTable.between(type, bounds, nulls, false);
  }

  private static boolean bound(
      OrcProto.ColumnStatistics known,
      TypeDescription stored,
      DataType type,
      WriterVersion version,
      Batch out) {
    switch (stored.getCategory()) {
      case BYTE, SHORT, INT, LONG -> {
        OrcProto.IntegerStatistics range = known.getIntStatistics();
        if (!range.hasMinimum() || !range.hasMaximum()) {
          return false;
        }
        Meaning meaning = OrcTypes.meaning(type);
        meaning.set(out, 0, range.getMinimum());
        meaning.set(out, 1, range.getMaximum());
        return true;
      }
      case FLOAT, DOUBLE -> {
        // A NaN can hide the values after it from the bounds. Only the sum shows that there is
        // none.
        OrcProto.DoubleStatistics range = known.getDoubleStatistics();
        return range.hasMaximum()
            && range.hasSum()
            && !Double.isNaN(range.getSum())
            && set(out, Slots.bits(range.getMinimum()), Slots.bits(range.getMaximum()));
      }
      case DATE -> {
        OrcProto.DateStatistics range = known.getDateStatistics();
        return range.hasMaximum()
            && range.getMinimum() > JULIAN_DAYS
            && set(out, range.getMinimum(), range.getMaximum());
      }
      case TIMESTAMP, TIMESTAMP_INSTANT -> {
        // These bounds are rounded, and may be off by a change of offset in the writer's zone.
        OrcProto.TimestampStatistics range = known.getTimestampStatistics();
        long slack = OrcTypes.isNoted(stored) ? 2000 : DAY_MILLIS;
        long unit = Slots.perSecond(type) / 1000;
        return range.hasMaximumUtc()
            && range.getMinimumUtc() > JULIAN_DAYS * DAY_MILLIS
            && set(
                out,
                Math.multiplyExact(range.getMinimumUtc() - slack, unit),
                Math.multiplyExact(range.getMaximumUtc() + slack, unit));
      }
      case DECIMAL -> {
        OrcProto.DecimalStatistics range = known.getDecimalStatistics();
        OrcValues.setDecimal(type, out, 0, new BigDecimal(range.getMinimum()));
        OrcValues.setDecimal(type, out, 1, new BigDecimal(range.getMaximum()));
        return version.includes(WriterVersion.ORC_517);
      }
      case STRING, VARCHAR -> {
        // A bound that was not UTF-8 has been through a Java string, which changes its order.
        // The C++ writer compares only up to a NUL.
        OrcProto.StringStatistics range = known.getStringStatistics();
        out.setString(0, range.getMinimum());
        out.setString(1, range.getMaximum());
        return range.hasMinimum()
            && range.hasMaximum()
            && (range.getMinimum() + range.getMaximum())
                .chars()
                .noneMatch(c -> c == 0 || c == 0xFFFD);
      }
      default -> {
        return false;
      }
    }
  }

  private static boolean set(Batch out, long min, long max) {
    out.values[0] = min;
    out.values[1] = max;
    return true;
  }
}
