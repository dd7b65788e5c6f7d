package quire.io.parquet.internal;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.PrimitiveType;
import quire.core.internal.data.TypeKind;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Report;

/** Describes a Parquet file from its footer alone. */
final class ParquetReport {
  private ParquetReport() {}

  /** Returns the {@code message}, and if extended, a line of SQL for each column. */
  static String schema(Footer footer, boolean extended) {
    // The order of statistics is no part of a type, and older parsers reject it.
    StringBuilder text =
        new StringBuilder(footer.schema().toString().replaceAll(" columnorder\\(\\w+\\)", ""));
    if (extended) {
      text.append('\n');
      LeafChoice leaves = new LeafChoice(new Notes(footer));
      for (ColumnDescriptor column : footer.schema().getColumns()) {
        text.append(String.join(".", column.getPath()))
            .append(' ')
            .append(sql(leaves, column.getPrimitiveType()))
            .append(" ARRAY".repeat(column.getMaxRepetitionLevel()))
            .append(column.getMaxDefinitionLevel() > 0 ? " NULL;\n" : ";\n");
      }
    }
    return text.toString();
  }

  static String meta(Footer footer) {
    Report report = new Report();
    LeafChoice leaves = new LeafChoice(new Notes(footer));
    List<BlockMetaData> groups = footer.described().getBlocks();
    report.line("file: " + footer.region().name());
    report.line("format: Parquet, " + footer.region().size() + " bytes");
    report.line("creator: " + footer.creator());
    report.line("rows: " + groups.stream().mapToLong(BlockMetaData::getRowCount).sum());
    report.line("row groups: " + groups.size());
    footer
        .pairs()
        .forEach(
            (key, value) ->
                report.line("extra: " + Report.value(key) + " = " + Report.value(value)));
    report.line("\nschema: " + footer.schema().getName());
    report.row("column", "repetition", "physical", "logical", "levels");
    for (ColumnDescriptor column : footer.schema().getColumns()) {
      PrimitiveType type = column.getPrimitiveType();
      report.row(
          String.join(".", column.getPath()),
          type.getRepetition(),
          type.getPrimitiveTypeName(),
          Objects.toString(type.getLogicalTypeAnnotation(), "-"),
          "R:" + column.getMaxRepetitionLevel() + " D:" + column.getMaxDefinitionLevel());
    }
    for (int i = 0; i < groups.size(); i++) {
      BlockMetaData group = groups.get(i);
      report.line(
          "\nrow group "
              + (i + 1)
              + ": "
              + group.getRowCount()
              + " rows, "
              + group.getCompressedSize()
              + " bytes at offset "
              + group.getStartingPos());
      report.row(
          "column",
          "codec",
          "offset",
          "compressed",
          "uncompressed",
          "ratio",
          "values",
          "nulls",
          "min",
          "max",
          "encodings");
      group.getColumns().forEach(chunk -> addChunk(report, leaves, chunk));
    }
    return report.finish();
  }

  private static void addChunk(Report report, LeafChoice leaves, ColumnChunkMetaData chunk) {
    Statistics<?> known = chunk.getStatistics();
    boolean bounded = known != null && known.hasNonNullValue();
    report.row(
        chunk.getPath().toDotString(),
        chunk.getCodec(),
        chunk.getStartingPos(),
        chunk.getTotalSize(),
        chunk.getTotalUncompressedSize(),
        String.format(
            Locale.ROOT,
            "%.2f",
            (double) chunk.getTotalUncompressedSize() / Math.max(1, chunk.getTotalSize())),
        chunk.getValueCount(),
        known != null && known.isNumNullsSet() ? known.getNumNulls() : "-",
        bounded ? bound(leaves, known.type(), known.genericGetMin(), known::minAsString) : "-",
        bounded ? bound(leaves, known.type(), known.genericGetMax(), known::maxAsString) : "-",
        chunk.getEncodings().stream().map(Enum::name).sorted().collect(Collectors.joining(",")));
  }

  /** Shows a bound as Quire shows values, or as the library does if it is no value of Quire's. */
  private static String bound(
      LeafChoice leaves, PrimitiveType type, Object value, Supplier<String> stored) {
    Leaf leaf = leaves.of(type, true);
    try {
      return Report.value(leaf == null ? stored.get() : leaf.object(value));
    } catch (Damage e) {
      return Report.value(stored.get());
    }
  }

  private static String sql(LeafChoice leaves, PrimitiveType stored) {
    Leaf leaf = leaves.of(stored, false);
    if (leaf == null) {
      return stored.getLogicalTypeAnnotation().toString();
    }
    return switch (TypeKind.of(leaf.type())) {
      case BOOL -> "BOOLEAN";
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case INT -> "INTEGER";
      case LONG -> "BIGINT";
      case STRING -> "VARCHAR";
      case BINARY -> "VARBINARY";
      case DATETIME -> "TIMESTAMP";
      case INSTANT -> "TIMESTAMP WITH TIME ZONE";
      case FLOAT, DOUBLE, DECIMAL, DATE, TIME, LIST, STRUCT -> leaf.type().toString();
    };
  }
}
