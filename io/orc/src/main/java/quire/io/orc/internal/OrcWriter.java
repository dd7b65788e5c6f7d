package quire.io.orc.internal;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.OptionTable;
import quire.io.internal.columnar.Declared;
import quire.io.internal.columnar.RegionStream;
import quire.io.internal.columnar.RowGroups;
import quire.io.orc.internal.OrcTypes.Flat;

/**
 * Writes a table. Each core writes stripes as small files in memory, which are appended in order.
 *
 * @param properties values for some of the {@link #KEYS}
 * @param schema the {@code struct<...>} to write, or null to follow the table's types
 * @param notation whether text such as {@code 0x7FFFx0} stands for bytes
 */
public record OrcWriter(Map<String, String> properties, @Nullable String schema, boolean notation) {
  public static final String CODEC = "orc.compress";
  public static final String STRIPE_SIZE = "orc.stripe.size";

  /** The keys of orc-core that concern one local file. */
  static final List<String> KEYS =
      List.of(
          CODEC,
          STRIPE_SIZE,
          "orc.stripe.row.count",
          "orc.block.size",
          "orc.compress.size",
          "orc.row.index.stride",
          "orc.create.index",
          "orc.dictionary.key.threshold",
          "orc.bloom.filter.columns",
          "orc.bloom.filter.fpp",
          "orc.encoding.strategy",
          "orc.compression.strategy",
          "orc.compression.zstd.level",
          "orc.write.format");

  /** Returns the value of a key as orc-core spells it, or refuses either of them. */
  public static String check(String key, String value) {
    if (!KEYS.contains(key)) {
      throw Names.unknown("ORC key", key, KEYS);
    }
    return switch (key) {
      case CODEC ->
          value.equalsIgnoreCase("LZO")
              ? "LZO"
              : OptionTable.compression(value).name().replace("GZIP", "ZLIB");
      case STRIPE_SIZE, "orc.stripe.row.count", "orc.block.size", "orc.compress.size" ->
          String.valueOf(RowGroups.checkSize(key, OptionTable.number(key, value)));
      case "orc.create.index" ->
          OptionTable.parse(key, value, OptionTable.TRUTH, OptionTable::flag).toString();
      default -> value;
    };
  }

  public void write(Table source, Path file) throws IOException {
    List<Table> pieces =
        Pieces.of(source).stream()
            .map(piece -> schema == null ? piece : Declared.match(piece, OrcTypes.names(schema)))
            .toList();
    TypeDescription struct = schema == null ? OrcTypes.of(pieces) : OrcTypes.parse(schema);
    long bytes =
        RowGroups.bytes(pieces.get(0), Long.parseLong(properties.getOrDefault(STRIPE_SIZE, "0")));
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
        Writer whole = open(out, struct)) {
      List<RowGroups.Group> stripes = RowGroups.of(pieces, bytes);
      Parallel.<Region>ordered(
          "writing",
          stripes.size(),
          RowGroups.window(2 * bytes),
          () -> stripe -> encode(stripes.get(stripe), struct),
          part -> append(part, whole));
    }
  }

  private Writer open(OutputStream out, TypeDescription struct) throws IOException {
    Configuration settings = new Configuration(false);
    properties.forEach(settings::set);
    // Stripes are cut beforehand, so the library need not look at its buffers for that.
    OrcConf.STRIPE_SIZE.setLong(
        settings, Math.max(64 << 20, OrcConf.STRIPE_SIZE.getLong(settings)));
    try {
      return OneFile.write(
          out,
          OrcFile.writerOptions(settings)
              .setSchema(struct)
              .blockPadding(false)
              .useUTCTimestamp(true)
              .setProlepticGregorian(true));
    } catch (IllegalArgumentException e) {
      throw new QuireException("Cannot write ORC with " + properties + ": " + e.getMessage(), e);
    }
  }

  private Region encode(RowGroups.Group stripe, TypeDescription struct) {
    Table table = stripe.piece();
    int to = stripe.to();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<Flat> columns = schema == null ? OrcTypes.outermost(struct) : OrcTypes.flatten(struct);
    int step = Math.min(stripe.size(), table.pageRows());
    VectorizedRowBatch rows = struct.createRowBatch(step);
    List<Filler> fillers =
        columns.stream()
            .map(column -> new Filler(column.type(), OrcValues.vector(rows, column)))
            .toList();
    try (Writer writer = open(bytes, struct)) {
      Scan scan = new Scan();
      for (int row = stripe.from(); row < to; row += scan.count()) {
        Parallel.checkInterrupt();
        rows.reset();
        rows.size = scan.seek(row, Math.min(step, to - row)).count();
        for (int i = 0; i < columns.size(); i++) {
          Vector vector = table.vector(i);
          Filler filler = fillers.get(i);
          if (schema != null || (notation && vector.type().equals(DataType.STRING))) {
            filler.declared(columns.get(i).name(), notation).convert(scan, vector, filler);
          } else {
            filler.values(vector.type(), scan.read(vector));
          }
        }
        writer.addRowBatch(rows);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Region.wrap("a stripe", ByteBuffer.wrap(bytes.toByteArray()));
  }

  private static void append(Region part, Writer whole) {
    try (Reader reader = OneFile.read(part)) {
      List<StripeStatistics> statistics = reader.getStripeStatistics();
      for (int i = 0; i < statistics.size(); i++) {
        StripeInformation stripe = reader.getStripes().get(i);
        byte[] bytes = RegionStream.bytes(part, stripe.getOffset(), stripe.getLength());
        whole.appendStripe(
            bytes, 0, bytes.length, stripe, new StripeStatistics[] {statistics.get(i)});
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
