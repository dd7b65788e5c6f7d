package quire.io.parquet.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.DecodedParts;
import quire.io.internal.columnar.Nester;
import quire.io.internal.columnar.PartedTable;
import quire.io.internal.columnar.UniqueNames;

/** Opens a Parquet file as a table whose pages are read only where their rows are. */
public final class ParquetReader {
  private final Footer footer;
  private final boolean nanoseconds;
  private final PartedTable table;
  private final Notes notes;
  private final LeafChoice leaves;
  private final List<ColumnDescriptor> columns;

  // The lists and structs that are read from the levels of each column, and where they then are.
  private final Map<Branch, List<Branch>> told = new IdentityHashMap<>();
  private final Map<Branch, DecodedParts> decoded = new IdentityHashMap<>();
  private final Map<Branch, Integer> positions = new IdentityHashMap<>();

  private ParquetReader(Footer footer, boolean nanoseconds) {
    this.footer = footer;
    this.nanoseconds = nanoseconds;
    notes = new Notes(footer);
    leaves = new LeafChoice(notes);
    columns = footer.schema().getColumns();
    table =
        new PartedTable(
            footer.region(), footer.groups().size(), i -> footer.groups().get(i).getNum_rows());
  }

  public static Table read(Path file, boolean nanoseconds, boolean nested) throws IOException {
    Footer footer = Footer.open(file);
    return Damage.guard(
        footer.region(),
        () -> {
          ParquetReader reader = new ParquetReader(footer, nanoseconds);
          reader.add(null, Branch.of(footer.schema()), nested);
          return reader.notes.pandas().withIndex(reader.table.build());
        });
  }

  private void add(@Nullable String parent, List<Branch> fields, boolean nested) {
    for (Branch field : fields) {
      String name = UniqueNames.member(parent, field.name);
      if (field.form == Branch.Form.STRUCT && !nested) {
        add(name, field.children, false);
      } else {
        table.add(name, column(name, field, Nester.of(nested)));
      }
    }
  }

  /** Returns a field that lies in no list, and so has the rows of the table. */
  private Vector column(String name, Branch field, Nester nester) {
    if (field.form == Branch.Form.SCALAR) {
      return nester.scalar(flat(name, field));
    }
    if (field.form != Branch.Form.STRUCT) {
      return table.joined(name, parts(name, field, nester));
    }
    boolean nullable = isNullable(field);
    List<Vector> fields =
        field.children.stream()
            .map(child -> column(UniqueNames.member(name, child.name), child, nester.inner()))
            .toList();
    return nester.struct(
        nullable ? table.joined(name, result(field, 0)) : null, names(field), fields);
  }

  private Vector flat(String name, Branch scalar) {
    ColumnDescriptor column = columns.get(scalar.position);
    Leaf leaf = leaf(name, scalar);
    if (told.containsKey(scalar)) {
      decode(name, scalar, leaf == null ? LeafChoice.refusing(column.getPrimitiveType()) : leaf);
    }
    return leaf == null
        ? table.refused(name, column.getPrimitiveType().getLogicalTypeAnnotation().toString())
        : new FlatColumn(footer, table, name, column, scalar.position, leaf);
  }

  /** Returns the values that a list, or something in one, has in each row group. */
  private IntFunction<Vector> parts(String name, Branch branch, Nester nester) {
    if (branch.form == Branch.Form.SCALAR) {
      PrimitiveType stored = columns.get(branch.position).getPrimitiveType();
      Leaf leaf = nester.isText() && isInt96(stored) ? leaves.int96AsText() : leaf(name, branch);
      DecodedParts values = decode(name, branch, leaf == null ? LeafChoice.refusing(stored) : leaf);
      return group ->
          nester.scalar(
              values.column(
                  group, 0, () -> leaf == null ? Zone.UNKNOWN : zone(branch, leaf, group)));
    }
    boolean known = branch.form == Branch.Form.STRUCT ? isNullable(branch) : ask(branch);
    Nester inner = branch.form == Branch.Form.MAP ? nester.entries() : nester.inner();
    List<IntFunction<Vector>> children =
        branch.children.stream().map(child -> parts(name, child, inner)).toList();
    IntFunction<Vector> none = group -> new Constant(DataType.LONG, null);
    IntFunction<Vector> first = known ? result(branch, 0) : none;
    IntFunction<Vector> second = known ? result(branch, 1) : none;
    return group -> {
      List<Vector> own = children.stream().map(child -> child.apply(group)).toList();
      return switch (branch.form) {
        case LIST -> nester.list(first.apply(group), second.apply(group), own.get(0), true);
        case MAP ->
            nester.map(first.apply(group), second.apply(group), own.get(0), own.get(1), true);
        default -> nester.struct(known ? first.apply(group) : null, names(branch), own);
      };
    };
  }

  private Zone zone(Branch scalar, Leaf leaf, int group) {
    ColumnMetaData chunk = footer.chunk(group, scalar.position);
    return new Bounds(footer.creator(), columns.get(scalar.position), leaf)
        .of(chunk.getStatistics(), chunk.getNum_values());
  }

  private static List<String> names(Branch struct) {
    return struct.children.stream().map(child -> child.name).toList();
  }

  private boolean isNullable(Branch struct) {
    return struct.levels.defined() > struct.levels.placed() && ask(struct);
  }

  /**
   * Has the smallest column beneath a list or a struct tell of it, and returns whether it has one.
   */
  private boolean ask(Branch branch) {
    Optional<Branch> smallest =
        branch
            .scalars()
            .min(
                Comparator.comparingLong(
                    scalar ->
                        footer.groups().isEmpty()
                            ? 0
                            : footer.chunk(0, scalar.position).getTotal_uncompressed_size()));
    smallest.ifPresent(
        scalar -> told.computeIfAbsent(scalar, any -> new ArrayList<>()).add(branch));
    return smallest.isPresent();
  }

  /** Returns the presence of a struct, or the starts or the lengths of a list. */
  private IntFunction<Vector> result(Branch branch, int which) {
    DecodedParts source = Objects.requireNonNull(decoded.get(branch));
    int position = Objects.requireNonNull(positions.get(branch)) + which;
    return group -> source.column(group, position);
  }

  private DecodedParts decode(String name, Branch scalar, Leaf leaf) {
    List<Branch> branches = told.getOrDefault(scalar, List.of());
    DecodedParts parts = decoder(name, scalar, leaf, branches);
    for (int i = 0; i < branches.size(); i++) {
      decoded.put(branches.get(i), parts);
      positions.put(
          branches.get(i), LevelReader.types(leaf, scalar, branches.subList(0, i)).size());
    }
    return parts;
  }

  private DecodedParts decoder(String name, Branch scalar, Leaf leaf, List<Branch> branches) {
    return table.decoded(
        List.of(name),
        LevelReader.types(leaf, scalar, branches),
        (group, into) ->
            new LevelReader(columns.get(scalar.position), leaf, scalar, branches, into)
                .read(
                    RawPage.list(footer.region(), footer.chunk(group, scalar.position)),
                    table.layout().size(group)));
  }

  private @Nullable Leaf leaf(String name, Branch scalar) {
    PrimitiveType stored = columns.get(scalar.position).getPrimitiveType();
    return leaves.of(stored, isInt96(stored) && (nanoseconds || hasNanos(name, scalar)));
  }

  private static boolean isInt96(PrimitiveType stored) {
    return stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96;
  }

  private boolean hasNanos(String name, Branch scalar) {
    Leaf finer =
        Leaf.of(
            DataType.INT,
            (out, i, data, from, length) ->
                out.values[i] = leaves.int96(data, from).getNano() % 1000);
    if (scalar.levels.repetition() == 0) {
      return anyTrue(
          new FlatColumn(footer, table, name, columns.get(scalar.position), scalar.position, finer),
          table.layout().atMost(PartedTable.SAMPLE_ROWS));
    }
    DecodedParts nanos = decoder(name, scalar, finer, List.of());
    return table.anySampled(
        name, group -> anyTrue(nanos.stored(group, 0), nanos.stored(group, 0).size()));
  }

  private static boolean anyTrue(Vector values, int rows) {
    for (Scan scan = new Scan().over(0, rows); scan.next(); ) {
      if (IntStream.range(0, scan.count()).anyMatch(scan.read(values)::isTrue)) {
        return true;
      }
    }
    return false;
  }
}
