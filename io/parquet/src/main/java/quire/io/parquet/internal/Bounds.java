package quire.io.parquet.internal;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.io.internal.columnar.PartedTable;

/** Turns the statistics of a column into zones, leaving out those that a writer may get wrong. */
final class Bounds {
  // The release of the library that Spark supplies lacks this field.
  private static final Statistics.@Nullable _Fields NANS =
      Statistics._Fields.findByName("nan_count");

  /** The writers whose bounds of floats hold for the other values where there is a NaN. */
  private static final Pattern SKIPS_NAN =
      Pattern.compile(
          "(parquet-cpp-arrow|parquet-rs|DuckDB|parquet-mr version 1\\.[1-9]\\d\\.).*",
          Pattern.DOTALL);

  private static final ParquetMetadataConverter CONVERTER = new ParquetMetadataConverter();

  private final String creator;
  private final ColumnDescriptor column;
  private final PrimitiveType stored;
  private final Leaf leaf;

  Bounds(String creator, ColumnDescriptor column, Leaf leaf) {
    this.creator = creator;
    this.column = column;
    this.leaf = leaf;
    stored = column.getPrimitiveType();
  }

  /** Returns the zone of some rows. Statistics that make no sense say nothing. */
  Zone of(@Nullable Statistics known, long rows) {
    int levels = column.getMaxDefinitionLevel();
    if (known == null) {
      return Zone.UNKNOWN.withNulls(levels > 0);
    }
    boolean counted = known.isSetNull_count();
    // Some writers leave out of the count the rows in which an enclosing struct is null.
    boolean nulls = levels > 1 || (levels == 1 && !(counted && known.getNull_count() == 0));
    if (counted && known.getNull_count() == rows && !known.isSetMin() && !known.isSetMin_value()) {
      return levels > 0 ? Zone.empty(true) : Zone.UNKNOWN;
    }
    try {
      return between(known).withNulls(nulls);
    } catch (RuntimeException e) {
      return Zone.UNKNOWN.withNulls(nulls);
    }
  }

  private Zone between(Statistics known) {
    // The library leaves out the bounds of old writers that compared in the wrong order.
    var range = CONVERTER.fromParquetStatistics(creator, known, stored);
    boolean mayHaveNaN =
        NANS == null || !known.isSet(NANS) || !known.getFieldValue(NANS).equals(0L);
    if (!range.hasNonNullValue()
        || !isWhole(range.genericGetMin())
        || !isWhole(range.genericGetMax())
        || !leaf.orders().test(range.genericGetMin() instanceof Number n ? n.longValue() : 0)
        || (leaf.type().isFloating() && mayHaveNaN && !SKIPS_NAN.matcher(creator).matches())) {
      return Zone.UNKNOWN;
    }
    Batch bounds = new Batch().reset(2);
    leaf.setBoxed(bounds, 0, range.genericGetMin());
    leaf.setBoxed(bounds, 1, range.genericGetMax());
    Zone zone = PartedTable.between(leaf.type(), bounds, true, mayHaveNaN);
    boolean cut =
        (known.isSetIs_min_value_exact() && !known.isIs_min_value_exact())
            || (known.isSetIs_max_value_exact() && !known.isIs_max_value_exact());
    return cut && range.genericGetMax() instanceof Binary ? widened(zone) : zone;
  }

  /** A bound that was cut short may not have been raised, and is no number at all. */
  private Zone widened(Zone zone) {
    byte[] upper = zone.upper();
    if (upper == null || leaf.type().isNumeric()) {
      return Zone.UNKNOWN;
    }
    int last = upper.length - 1;
    while (last >= 0 && upper[last] == -1) {
      last--;
    }
    byte[] raised = Arrays.copyOf(upper, last + 1);
    if (last >= 0) {
      raised[last]++;
    }
    return Zone.ofText(true, zone.lower(), last < 0 ? null : raised);
  }

  /** Returns whether a bound is a value that the leaf can read, and was compared rightly. */
  private boolean isWhole(Object bound) {
    if (!(bound instanceof Binary bytes)) {
      return true;
    }
    boolean decimal = stored.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation;
    // Before it took Arrow's name, this writer compared the bytes of decimals wrongly.
    return !(decimal && creator.startsWith("parquet-cpp "))
        && (stored.getTypeLength() <= 0 || bytes.length() == stored.getTypeLength());
  }
}
