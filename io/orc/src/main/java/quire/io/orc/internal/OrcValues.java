package quire.io.orc.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.Meaning;
import quire.io.json.internal.JsonText;

/** Takes values out of the vectors that orc-core reads into. */
final class OrcValues {
  private OrcValues() {}

  /**
   * Returns the vector of a flattened column, or that of a struct around it which is null in every
   * row: the library leaves the members of such a struct unread.
   */
  static ColumnVector vector(VectorizedRowBatch rows, OrcTypes.Flat column) {
    ColumnVector vector = rows.cols[column.path().get(0)];
    for (int member : column.path().subList(1, column.path().size())) {
      if (vector.isRepeating && isNull(vector, 0)) {
        break;
      }
      vector = ((StructColumnVector) vector).fields[member];
    }
    return vector;
  }

  /** Fills a batch with the values of a vector from {@code from} on. */
  static void copy(TypeDescription stored, DataType type, ColumnVector in, int from, Batch out) {
    Meaning meaning = in instanceof LongColumnVector ? OrcTypes.meaning(type) : Meaning.same(type);
    for (int i = 0; i < out.size; i++) {
      int at = in.isRepeating ? 0 : from + i;
      if (isNull(in, from + i)) {
        out.setNull(i);
      } else if (in instanceof LongColumnVector longs) {
        meaning.set(out, i, longs.vector[at]);
      } else if (in instanceof DoubleColumnVector reals) {
        // The library fills every slot, and calls a vector repeating even if its zeros differ.
        out.values[i] = Slots.bits(reals.vector[from + i]);
      } else if (in instanceof BytesColumnVector text) {
        out.setText(
            i,
            text.length[at] == 0 ? new byte[0] : text.vector[at],
            text.length[at] == 0 ? 0 : text.start[at],
            text.length[at]);
      } else if (in instanceof DecimalColumnVector decimals) {
        setDecimal(type, out, i, decimals.vector[at].getHiveDecimal().bigDecimalValue());
      } else if (in instanceof TimestampColumnVector moments) {
        out.values[i] = Foreign.moment(type, moment(moments, at));
      } else {
        out.setString(i, requireNonNull(JsonText.of(object(stored, in, from + i))));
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

  private static @Nullable Object object(TypeDescription type, ColumnVector in, int row) {
    int at = in.isRepeating ? 0 : row;
    if (isNull(in, row)) {
      return null;
    }
    if (in instanceof TimestampColumnVector moments) {
      Instant moment = moment(moments, at);
      return type.getCategory() == TypeDescription.Category.TIMESTAMP
          ? LocalDateTime.ofInstant(moment, ZoneOffset.UTC)
          : moment;
    }
    if (type.getCategory().isPrimitive()) {
      DataType own = OrcTypes.toQuire(type, false);
      Batch one = new Batch().reset(1);
      copy(type, own, in, row, one);
      return Values.get(own, one, 0);
    }
    List<TypeDescription> children = type.getChildren();
    if (in instanceof ListColumnVector list) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int i = 0; i < list.lengths[at]; i++) {
        elements.add(object(children.get(0), list.child, (int) list.offsets[at] + i));
      }
      return elements;
    }
    JsonText.Members members = new JsonText.Members();
    if (in instanceof MapColumnVector map) {
      for (int i = (int) map.offsets[at]; i < map.offsets[at] + map.lengths[at]; i++) {
        members.add(object(children.get(0), map.keys, i), object(children.get(1), map.values, i));
      }
    } else if (in instanceof UnionColumnVector union) {
      members.add("tag", union.tags[at]);
      members.add("value", object(children.get(union.tags[at]), union.fields[union.tags[at]], at));
    } else {
      for (int i = 0; i < children.size(); i++) {
        members.add(
            type.getFieldNames().get(i),
            object(children.get(i), ((StructColumnVector) in).fields[i], at));
      }
    }
    return members;
  }
}
