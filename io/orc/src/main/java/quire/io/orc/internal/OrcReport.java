package quire.io.orc.internal;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Report;
import quire.io.orc.internal.OrcTypes.Flat;

/** Describes an ORC file from its footers alone. */
final class OrcReport {
  private OrcReport() {}

  /** Returns the type, and if extended, its tree as JSON and a line of SQL for each column. */
  static String schema(Reader file, boolean extended) {
    StringBuilder text = new StringBuilder(file.getSchema() + "\n");
    if (extended) {
      text.append('\n').append(Texts.json(tree(file.getSchema()))).append("\n\n");
      for (Flat column : OrcTypes.flatten(file.getSchema())) {
        String type = column.type().toString();
        String sql =
            column.type().getCategory().isPrimitive() ? type.toUpperCase(Locale.ROOT) : type;
        text.append(column.name())
            .append(' ')
            .append(sql.equals("INT") ? "INTEGER" : sql)
            .append(" NULL;\n");
      }
    }
    return text.toString();
  }

  @SuppressWarnings("deprecation") // Their successors do not tell which statistics are absent.
  static String meta(Region region, Reader file) throws IOException {
    Report report = new Report();
    report.line("file: " + region.name());
    report.line("format: ORC " + file.getFileVersion().getName() + ", " + region.size() + " bytes");
    report.line("creator: " + file.getSoftwareVersion() + " with " + file.getWriterVersion());
    report.line("rows: " + file.getNumberOfRows());
    report.line("stripes: " + file.getStripes().size());
    report.line(
        "codec: "
            + file.getCompressionKind()
            + ", buffers of "
            + file.getCompressionSize()
            + " bytes");
    report.line("row index stride: " + file.getRowIndexStride());
    file.getMetadataKeys().forEach(key -> report.line("extra: " + Report.value(key)));
    report.line("schema: " + file.getSchema());
    List<Flat> columns = OrcTypes.flatten(file.getSchema());
    report.line("\nwhole file:");
    addColumns(report, columns, file.getOrcProtoFileStatistics(), file.getNumberOfRows(), null);
    List<OrcProto.StripeStatistics> statistics = file.getOrcProtoStripeStatistics();
    try (RecordReaderImpl footers = (RecordReaderImpl) file.rows(file.options().range(0, 0))) {
      for (int i = 0; i < file.getStripes().size(); i++) {
        StripeInformation stripe = file.getStripes().get(i);
        report.line(
            "\nstripe "
                + (i + 1)
                + ": "
                + stripe.getNumberOfRows()
                + " rows, "
                + stripe.getLength()
                + " bytes at offset "
                + stripe.getOffset());
        addColumns(
            report,
            columns,
            i < statistics.size() ? statistics.get(i).getColStatsList() : List.of(),
            stripe.getNumberOfRows(),
            footers.readStripeFooter(stripe));
      }
    }
    return report.finish();
  }

  private static void addColumns(
      Report report,
      List<Flat> columns,
      List<OrcProto.ColumnStatistics> statistics,
      long rows,
      OrcProto.@Nullable StripeFooter footer) {
    Map<Integer, String> streams =
        footer == null
            ? Map.of()
            : footer.getStreamsList().stream()
                .collect(
                    Collectors.toMap(
                        OrcProto.Stream::getColumn,
                        one -> one.getKind() + ":" + one.getLength(),
                        (a, b) -> a + " " + b));
    report.row(
        "column",
        "values",
        "nulls",
        "min",
        "max",
        "sum",
        footer == null ? "" : "encoding",
        footer == null ? "" : "streams");
    for (Flat column : columns) {
      int id = column.type().getId();
      OrcProto.ColumnStatistics known =
          id < statistics.size()
              ? statistics.get(id)
              : OrcProto.ColumnStatistics.getDefaultInstance();
      List<String> range = range(known);
      report.row(
          column.name(),
          known.hasNumberOfValues() ? known.getNumberOfValues() : "-",
          known.hasNumberOfValues() ? rows - known.getNumberOfValues() : "-",
          range.get(0),
          range.get(1),
          range.get(2),
          footer == null ? "" : footer.getColumns(id).getKind(),
          streams.getOrDefault(id, ""));
    }
  }

  /** Returns the least value, the greatest and the sum. */
  private static List<String> range(OrcProto.ColumnStatistics known) {
    OrcProto.IntegerStatistics ints = known.getIntStatistics();
    OrcProto.DoubleStatistics reals = known.getDoubleStatistics();
    OrcProto.DecimalStatistics decimals = known.getDecimalStatistics();
    OrcProto.StringStatistics text = known.getStringStatistics();
    OrcProto.DateStatistics dates = known.getDateStatistics();
    OrcProto.TimestampStatistics moments = known.getTimestampStatistics();
    if (ints.hasMaximum()) {
      return texts(ints.getMinimum(), ints.getMaximum(), ints.hasSum() ? ints.getSum() : null);
    }
    if (reals.hasMaximum()) {
      return texts(reals.getMinimum(), reals.getMaximum(), reals.hasSum() ? reals.getSum() : null);
    }
    if (decimals.hasMaximum()) {
      return texts(
          decimals.getMinimum(),
          decimals.getMaximum(),
          decimals.hasSum() ? decimals.getSum() : null);
    }
    if (text.hasMaximum() || text.hasUpperBound()) {
      return texts(
          text.hasMinimum() ? text.getMinimum() : text.getLowerBound(),
          text.hasMaximum() ? text.getMaximum() : text.getUpperBound(),
          null);
    }
    if (dates.hasMaximum()) {
      return texts(
          LocalDate.ofEpochDay(dates.getMinimum()), LocalDate.ofEpochDay(dates.getMaximum()), null);
    }
    if (moments.hasMaximumUtc()) {
      return texts(moment(moments.getMinimumUtc()), moment(moments.getMaximumUtc()), null);
    }
    return texts(
        null,
        null,
        known.getBucketStatistics().getCountCount() > 0
            ? known.getBucketStatistics().getCount(0)
            : null);
  }

  private static List<String> texts(
      @Nullable Object min, @Nullable Object max, @Nullable Object sum) {
    return List.of(Report.value(min), Report.value(max), Report.value(sum));
  }

  private static LocalDateTime moment(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
  }

  private static Map<String, Object> tree(TypeDescription type) {
    Map<String, Object> node = new LinkedHashMap<>();
    node.put("category", type.getCategory().getName());
    node.put("id", type.getId());
    node.put("max", type.getMaximumId());
    switch (type.getCategory()) {
      case DECIMAL -> {
        node.put("precision", type.getPrecision());
        node.put("scale", type.getScale());
      }
      case CHAR, VARCHAR -> node.put("length", type.getMaxLength());
      case LIST, MAP, UNION ->
          node.put("children", type.getChildren().stream().map(OrcReport::tree).toList());
      case STRUCT -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < type.getChildren().size(); i++) {
          fields.put(type.getFieldNames().get(i), tree(type.getChildren().get(i)));
        }
        node.put("fields", fields);
      }
      default -> {}
    }
    return node;
  }
}
