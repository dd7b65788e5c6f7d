package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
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
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.PartedTable;
import quire.io.internal.columnar.UniqueNames;
import quire.io.json.internal.JsonText;

/** Opens a Parquet file as a table whose pages are read only where their rows are. */
public final class ParquetReader {
  private final Footer footer;
  private final boolean nanoseconds;
  private final PartedTable table;
  private final Notes notes;
  private final LeafChoice leaves;
  private int next;

  private ParquetReader(Footer footer, boolean nanoseconds) {
    this.footer = footer;
    this.nanoseconds = nanoseconds;
    notes = new Notes(footer);
    leaves = new LeafChoice(notes);
    table =
        new PartedTable(
            footer.region(), footer.groups().size(), i -> footer.groups().get(i).getNum_rows());
  }

  public static Table read(Path file, boolean nanoseconds) throws IOException {
    Footer footer = Footer.open(file);
    return Damage.guard(
        footer.region(),
        () -> {
          ParquetReader reader = new ParquetReader(footer, nanoseconds);
          reader.addMembers(null, footer.schema(), member -> new MessageType("part", member));
          return reader.notes.pandas().withIndex(reader.table.build());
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
        addFlat(name, part.getColumns().get(0), next);
      } else {
        addNested(name, part, next);
      }
      next += part.getColumns().size();
    }
  }

  private void addFlat(String name, ColumnDescriptor column, int position) {
    PrimitiveType stored = column.getPrimitiveType();
    boolean int96 = stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96;
    Leaf leaf = leaves.of(stored, int96 && (nanoseconds || hasNanos(name, column, position)));
    if (leaf == null) {
      table.addUnsupported(name, stored.getLogicalTypeAnnotation().toString());
      return;
    }
    table.add(name, new FlatColumn(footer, table, name, column, position, leaf));
  }

  private boolean hasNanos(String name, ColumnDescriptor column, int position) {
    Leaf finer =
        Leaf.of(
            DataType.INT,
            (out, i, data, from, length) ->
                out.values[i] = leaves.int96(data, from).getNano() % 1000);
    Vector nanos = new FlatColumn(footer, table, name, column, position, finer);
    int rows = Math.min(table.layout().rows(), PartedTable.SAMPLE_ROWS);
    for (Scan scan = new Scan().over(0, rows); scan.next(); ) {
      if (IntStream.range(0, scan.count()).anyMatch(scan.read(nanos)::isTrue)) {
        return true;
      }
    }
    return false;
  }

  private void addNested(String name, MessageType part, int firstLeaf) {
    Field field = Field.of(name, DataType.STRING);
    Nested nested = new Nested(leaves);
    table.addDecoded(
        List.of(new PartedTable.Member(name, DataType.STRING, group -> Zone.UNKNOWN)),
        (group, into) -> {
          RecordReader<Group> records =
              new ColumnIOFactory(footer.creator())
                  .getColumnIO(part)
                  .getRecordReader(pages(group, part, firstLeaf), new GroupRecordConverter(part));
          for (int row = 0; row < table.layout().size(group); row++) {
            Parallel.checkInterrupt();
            Group holder = records.read();
            while (holder.getFieldRepetitionCount(0) > 0
                && Nested.isStruct(holder.getType().getType(0))) {
              holder = holder.getGroup(0, 0);
            }
            into.get(0).add(field, JsonText.of(nested.field(holder, 0)));
          }
        });
  }

  /** Returns the pages of a row group, for the columns of a schema whose first leaf is given. */
  private PageReadStore pages(int group, MessageType part, int firstLeaf) {
    List<ColumnDescriptor> columns = part.getColumns();
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        return new Pages(footer.region(), footer.chunk(group, firstLeaf + columns.indexOf(column)));
      }

      @Override
      public long getRowCount() {
        return table.layout().size(group);
      }
    };
  }
}
