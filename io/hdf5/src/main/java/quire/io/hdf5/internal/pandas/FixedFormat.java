package quire.io.hdf5.internal.pandas;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.vector.Constant;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Type;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.hdf5.internal.read.Elements;
import quire.io.hdf5.internal.read.Hdf5Table;
import quire.io.hdf5.internal.read.Strand;

/** pandas' fixed format: a dataset for each axis, and two for each block of columns of one type. */
final class FixedFormat {
  private final Hdf5Object group;
  private final Dtypes dtypes;
  private final Map<String, Block> blocks = new HashMap<>();

  /** The columns of one dataset. */
  private record Block(long rows, List<Strand> strands) {}

  FixedFormat(Hdf5Object group) {
    this.group = group;
    dtypes = new Dtypes(group);
  }

  Hdf5Table series() {
    Object name = Pandas.attribute(group, "name");
    Strand values = array("values", length("index")).get(0);
    return indexed("index", List.of(values.named(name == Pickle.NONE ? "0" : Pandas.label(name))));
  }

  Hdf5Table frame() {
    long rows = length("axis1");
    Map<String, Strand> columns = new HashMap<>();
    for (int block = 0; block < number("nblocks"); block++) {
      List<String> names = labels("block" + block + "_items");
      List<Strand> strands = array("block" + block + "_values", rows);
      for (int i = 0; i < names.size(); i++) {
        if (columns.put(names.get(i), strands.get(rows == 0 ? 0 : i).named(names.get(i))) != null) {
          throw new Unsupported("has two columns that would be named '" + names.get(i) + "'");
        }
      }
    }
    return indexed(
        "axis1",
        labels("axis0").stream()
            .map(name -> Optional.ofNullable(columns.get(name)).orElseThrow())
            .toList());
  }

  /** Returns the length of an axis. */
  long length(String axis) {
    return block(isMulti(axis) ? axis + "_label0" : axis).rows();
  }

  private Hdf5Table indexed(String axis, List<Strand> columns) {
    long rows = length(axis);
    List<Strand> levels = levels(axis);
    if (!isMulti(axis)) {
      Object name = Pandas.attribute(Pandas.member(group, axis), "name");
      return new Hdf5Table(group, rows, Pandas.withIndex(levels.get(0), name, rows, columns));
    }
    List<Strand> all = new ArrayList<>();
    for (int level = 0; level < levels.size(); level++) {
      Object name = Pandas.attribute(Pandas.member(group, axis + "_level" + level), "name");
      all.add(levels.get(level).named(name == Pickle.NONE ? "level_" + level : Pandas.label(name)));
    }
    all.addAll(columns);
    return new Hdf5Table(group, rows, all);
  }

  private List<String> labels(String axis) {
    long count = length(axis);
    List<List<@Nullable Object>> levels =
        levels(axis).stream().map(level -> Pandas.values(level, count)).toList();
    boolean multi = isMulti(axis);
    return IntStream.range(0, (int) count)
        .mapToObj(
            i ->
                multi
                    ? Pandas.tuple(levels.stream().map(level -> level.get(i)).toList())
                    : Pandas.text(levels.get(0).get(i)))
        .toList();
  }

  private List<Strand> levels(String axis) {
    if (!isMulti(axis)) {
      return array(axis, length(axis));
    }
    List<Strand> levels = new ArrayList<>();
    for (int level = 0; level < number(axis + "_nlevels"); level++) {
      Block labels = block(axis + "_level" + level);
      Strand values = labels.strands().get(0);
      Strand codes = array(axis + "_label" + level, length(axis)).get(0);
      Strand decoded = dtypes.decode(codes, values.from().apply(0), labels.rows());
      levels.add(new Strand(values.field(), values.unsigned(), decoded.from()));
    }
    return levels;
  }

  private boolean isMulti(String axis) {
    return Pandas.attribute(group, axis + "_variety").equals("multi");
  }

  private long number(String attribute) {
    return Pickle.as(Number.class, Pandas.attribute(group, attribute)).longValue();
  }

  private List<Strand> array(String name, long rows) {
    Block block = block(name);
    if (block.rows() != rows) {
      throw new IllegalArgumentException(
          name + " has " + block.rows() + " rows in place of " + rows);
    }
    return block.strands();
  }

  private Block block(String name) {
    return blocks.computeIfAbsent(name, unused -> read(Pandas.member(group, name)));
  }

  private Block read(Hdf5Object node) {
    Object kind = Pandas.attribute(node, "kind");
    Object valueType = Pandas.attribute(node, "value_type");
    String dtype =
        Pandas.attribute(node, "index_class").equals("period")
            ? "period"
            : kind instanceof String named ? named : valueType instanceof String named ? named : "";
    boolean zoned = Pandas.attribute(node, "tz") != Pickle.NONE;
    if (Pandas.attribute(node, "shape") != Pickle.NONE) {
      // A stand-in, since PyTables cannot store an empty array.
      return new Block(0, List.of(dtypes.apply(empty(String.valueOf(valueType)), dtype, zoned)));
    }
    Elements elements = new Elements(node);
    Type type = elements.dataset().type();
    if (elements.dataset().space().elements() == 0) {
      // Empty ticks need no stand-in, and are stored with their columns first.
      return new Block(0, List.of(dtypes.apply(empty("int64"), dtype, zoned)));
    }
    if (type instanceof Type.Variable) {
      List<Strand> strands = node.parse(() -> PythonObjects.of(elements));
      return new Block(PythonObjects.rows(strands.get(0)), strands);
    }
    String known = type instanceof Type.Compound ? "complex" : dtype;
    return new Block(
        elements.rows(),
        elements.strands().stream().map(strand -> dtypes.apply(strand, known, zoned)).toList());
  }

  private static Strand empty(String dtype) {
    DataType type =
        switch (dtype) {
          case "bool" -> DataType.BOOL;
          case "int8" -> DataType.BYTE;
          case "int16", "uint8" -> DataType.SHORT;
          case "int32", "uint16" -> DataType.INT;
          case "int64", "uint32", "uint64" -> DataType.LONG;
          case "float16", "float32" -> DataType.FLOAT;
          case "float64" -> DataType.DOUBLE;
          default -> DataType.STRING;
        };
    return Strand.of(Field.of("empty", type), new Constant(type, null));
  }
}
