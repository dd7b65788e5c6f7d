package quire.io.hdf5.internal.pandas;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.vector.Table;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Type;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.hdf5.internal.read.DatasetPart;
import quire.io.hdf5.internal.read.Elements;
import quire.io.hdf5.internal.read.Hdf5Table;
import quire.io.hdf5.internal.read.Strand;

/** pandas' table format: one compound dataset, with a member for each block of columns. */
final class TableFormat {
  private final Hdf5Object group;
  private final Hdf5Object table;
  private final Elements elements;
  private final Dtypes dtypes;
  private final Object info;

  TableFormat(Hdf5Object group) {
    this.group = group;
    table = Pandas.member(group, "table");
    elements = new Elements(table);
    dtypes = new Dtypes(group);
    info = Pandas.attribute(group, "info");
  }

  long rows() {
    return elements.rows();
  }

  /** Returns the number of columns that are not part of the index. */
  int width() {
    return names().size() - levels().size();
  }

  Hdf5Table open(boolean series) {
    Map<String, Strand> columns = new HashMap<>();
    Strand index = null;
    for (Type.Member member : Pickle.as(Type.Compound.class, elements.dataset().type()).members()) {
      Object kind = Pandas.attribute(table, member.name() + "_kind");
      if (kind instanceof String dtype) {
        boolean period = dtype.equals("integer") && info(member.name(), "freq") != Pickle.NONE;
        index = strands(member, period ? "period" : dtype).get(0);
        continue;
      }
      List<Strand> strands =
          strands(member, String.valueOf(Pandas.attribute(table, member.name() + "_dtype")));
      List<Object> names = Pickle.list(kind);
      boolean coded = Pandas.attribute(table, member.name() + "_meta").equals("category");
      for (int i = 0; i < names.size(); i++) {
        String name = Pandas.label(names.get(i));
        Strand strand = coded ? categorical(strands.get(i), member.name()) : strands.get(i);
        if (columns.put(name, strand.named(series && name.equals("values") ? "0" : name)) != null) {
          throw new Unsupported("has two columns that would be named '" + name + "'");
        }
      }
    }
    List<Strand> ordered =
        names().stream().map(name -> Optional.ofNullable(columns.get(name)).orElseThrow()).toList();
    // The levels of a MultiIndex are the leading columns already.
    return new Hdf5Table(
        group,
        rows(),
        index == null || !levels().isEmpty()
            ? ordered
            : Pandas.withIndex(index, info("index", "index_name"), rows(), ordered));
  }

  private List<String> names() {
    List<Object> axis = Pickle.list(Pickle.list(Pandas.attribute(group, "non_index_axes")).get(0));
    if (!axis.get(0).equals(1L)) {
      throw Unsupported.feature("a transposed pandas table");
    }
    return Pickle.list(axis.get(1)).stream().map(Pandas::label).toList();
  }

  private List<Object> levels() {
    return Pandas.attribute(group, "levels") instanceof Pickle.Items levels
        ? Pickle.list(levels)
        : List.of();
  }

  private Object info(String member, String key) {
    return info instanceof Pickle.Dict all && all.get(member) instanceof Pickle.Dict one
        ? one.get(key)
        : Pickle.NONE;
  }

  private List<Strand> strands(Type.Member member, String dtype) {
    boolean zoned = info(member.name(), "tz") != Pickle.NONE;
    return DatasetPart.of(member.type(), member.offset()).stream()
        // The day numbers of dates are stored under a time type.
        .map(
            leaf ->
                leaf.type() instanceof Type.Time time
                    ? new DatasetPart(
                        "", Type.Int.of(time.size(), time.bigEndian(), true), 0, leaf.offset())
                    : leaf)
        .map(leaf -> dtypes.apply(elements.strand(leaf), dtype, zoned))
        .toList();
  }

  private Strand categorical(Strand codes, String member) {
    List<String> labels = new ArrayList<>();
    group
        .find("meta/" + member + "/meta", false)
        .map(Pandas::open)
        .ifPresent(
            meta ->
                Pandas.values(meta.strands().get(meta.strands().size() - 1), meta.rows())
                    .forEach(value -> labels.add(value == null ? null : Pandas.text(value))));
    Table values = Table.of(Cursor.of(Column.of("labels", DataType.STRING, labels)));
    return dtypes.decode(codes, values.vector(0), labels.size());
  }
}
