package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.PartedTable;
import quire.io.internal.columnar.UniqueNames;
import quire.io.json.internal.JsonText;

/** Opens a Parquet file as a table whose column chunks are decoded on first use. */
public final class ParquetReader {
  private final Footer footer;
  private final boolean nanoseconds;
  private final PartedTable table;
  private int leaves;

  private ParquetReader(Footer footer, boolean nanoseconds) {
    this.footer = footer;
    this.nanoseconds = nanoseconds;
    table =
        new PartedTable(
            footer.region().name(),
            footer.groups().size(),
            i -> footer.groups().get(i).getRowCount());
  }

  public static Table read(Path file, boolean nanoseconds) throws IOException {
    Footer footer = Footer.open(file);
    return Damage.guard(
        file.toString(),
        () -> {
          ParquetReader reader = new ParquetReader(footer, nanoseconds);
          reader.addMembers(null, footer.schema(), member -> new MessageType("part", member));
          return reader.table.build();
        });
  }

  /**
   * Adds the columns of a struct.
   *
   * @param alone gives the schema of the file with nothing in it but one member of this struct
   */
  private void addMembers(
      @Nullable String parent, GroupType struct, Function<Type, MessageType> alone) {
    for (Type member : struct.getFields()) {
      String name = UniqueNames.member(parent, member.getName());
      if (Nested.isStruct(member)) {
        addMembers(
            name,
            member.asGroupType(),
            inner -> alone.apply(member.asGroupType().withNewFields(inner)));
        continue;
      }
      MessageType part = alone.apply(member);
      if (member.isPrimitive() && !member.isRepetition(Type.Repetition.REPEATED)) {
        addFlat(name, part.getColumns().get(0), leaves);
      } else {
        addNested(name, part, leaves);
      }
      leaves += part.getColumns().size();
    }
  }

  private void addFlat(String name, ColumnDescriptor column, int position) {
    PrimitiveType stored = column.getPrimitiveType();
    boolean int96 = stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96;
    Leaf leaf =
        Leaf.of(
            stored,
            int96
                && (nanoseconds
                    || table.anySampled(name, group -> hasNanos(column, group, position))));
    if (leaf == null) {
      table.addUnsupported(name, stored.getLogicalTypeAnnotation().toString());
      return;
    }
    table.addDecoded(
        List.of(
            new PartedTable.Member(
                name,
                leaf.type(),
                group -> int96 ? Zone.UNKNOWN : zone(leaf, footer.chunk(group, position)))),
        (group, into) ->
            decoder(column, leaf, group, position)
                .decode(table.layout().size(group), into.get(0)::add));
  }

  private FlatDecoder decoder(ColumnDescriptor column, Leaf leaf, int group, int position) {
    ColumnChunkMetaData chunk = footer.chunk(group, position);
    Damage.check(
        chunk.getValueCount() == table.layout().size(group), "it has the wrong number of rows");
    return new FlatDecoder(column, leaf, new Pages(footer.region(), chunk));
  }

  private boolean hasNanos(ColumnDescriptor column, int group, int position) throws IOException {
    Leaf finer =
        Leaf.ofBytes(
            DataType.BOOL, (out, i, value) -> out.values[i] = Leaf.int96(value).getNano() % 1000);
    boolean[] found = {false};
    decoder(column, finer, group, position)
        .decode(
            table.sampled(group),
            batch -> found[0] |= IntStream.range(0, batch.size).anyMatch(batch::isTrue));
    return found[0];
  }

  private void addNested(String name, MessageType part, int firstLeaf) {
    Field field = Field.of(name, DataType.STRING);
    table.addDecoded(
        List.of(new PartedTable.Member(name, DataType.STRING, group -> Zone.UNKNOWN)),
        (group, into) -> {
          RecordReader<Group> records =
              new ColumnIOFactory(footer.creator())
                  .getColumnIO(part)
                  .getRecordReader(
                      footer.pages(group, part, firstLeaf), new GroupRecordConverter(part));
          for (int row = 0; row < table.layout().size(group); row++) {
            Parallel.checkInterrupt();
            Group holder = records.read();
            while (holder.getFieldRepetitionCount(0) > 0
                && Nested.isStruct(holder.getType().getType(0))) {
              holder = holder.getGroup(0, 0);
            }
            into.get(0).add(field, JsonText.of(Nested.field(holder, 0)));
          }
        });
  }

  private static Zone zone(Leaf leaf, ColumnChunkMetaData chunk) {
    Statistics<?> known = chunk.getStatistics();
    if (known == null || !known.hasNonNullValue()) {
      boolean allNull = known != null && known.getNumNulls() == chunk.getValueCount();
      return allNull ? Zone.empty(true) : Zone.UNKNOWN;
    }
    Batch bounds = new Batch().reset(2);
    leaf.setBoxed(bounds, 0, known.genericGetMin());
    leaf.setBoxed(bounds, 1, known.genericGetMax());
    return PartedTable.between(
        leaf.type(), bounds, known.getNumNulls() != 0, known.getNanCount() != 0);
  }
}
