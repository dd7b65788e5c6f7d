package quire.io.orc.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.Meaning;

/** Takes values out of the vectors that orc-core reads into. */
final class OrcValues {
  private OrcValues() {}

  /** Returns the vector of a flattened column. */
  static ColumnVector vector(VectorizedRowBatch rows, OrcTypes.Flat column) {
    ColumnVector vector = rows.cols[column.path().get(0)];
    for (int member : column.path().subList(1, column.path().size())) {
      vector = ((StructColumnVector) vector).fields[member];
    }
    return vector;
  }

  /** Fills a batch with the first values of a vector of scalars. */
  static void copy(TypeDescription stored, DataType type, ColumnVector in, Batch out) {
    Meaning meaning = in instanceof LongColumnVector ? OrcTypes.meaning(type) : Meaning.same(type);
    for (int i = 0; i < out.size; i++) {
      int at = in.isRepeating ? 0 : i;
      if (isNull(in, i)) {
        out.setNull(i);
      } else if (in instanceof LongColumnVector longs) {
        meaning.set(out, i, longs.vector[at]);
      } else if (in instanceof DoubleColumnVector reals) {
        // The library fills every slot, and calls a vector repeating even if its zeros differ.
        out.values[i] = Slots.bits(reals.vector[i]);
      } else if (in instanceof BytesColumnVector text) {
        out.setText(
            i,
            text.length[at] == 0 ? new byte[0] : text.vector[at],
            text.length[at] == 0 ? 0 : text.start[at],
            text.length[at]);
      } else if (in instanceof DecimalColumnVector decimals) {
        setDecimal(type, out, i, decimals.vector[at].getHiveDecimal().bigDecimalValue());
      } else if (type.equals(DataType.STRING)) {
        Instant moment = moment((TimestampColumnVector) in, at);
        boolean local = stored.getCategory() == TypeDescription.Category.TIMESTAMP;
        out.setString(
            i, Texts.of(local ? LocalDateTime.ofInstant(moment, ZoneOffset.UTC) : moment));
      } else {
        out.values[i] = Foreign.moment(type, moment((TimestampColumnVector) in, at));
      }
    }
  }

  static void setDecimal(DataType type, Batch out, int i, BigDecimal value) {
    if (value.scale() > type.scale()) {
      throw new Damage("the stored value " + value + " has more digits than " + type);
    }
    Foreign.setDecimal(
        type, out, i, value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue());
  }

  static boolean isNull(ColumnVector in, int row) {
    return !in.noNulls && in.isNull[in.isRepeating ? 0 : row];
  }

  /** The milliseconds are in both arrays. Before 1970 some writers store negative nanoseconds. */
  static Instant moment(TimestampColumnVector in, int at) {
    return Instant.ofEpochMilli(in.time[at]).plusNanos(in.nanos[at] % 1_000_000);
  }
}
