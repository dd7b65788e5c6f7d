package quire.io.internal.folder;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Keyed;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Some of the files of a folder as one table: their columns, and then those of their paths. */
final class FolderTable implements Keyed {
  private final Parts parts;
  private final Map<String, KeyColumn> keys;
  private final int[] chosen;
  private final boolean allOpen;
  private final Once<Measured> measured;
  private final Supplier<Layout> layout = this::layout;
  private final Table table;
  private final Map<Vector, String> names = new IdentityHashMap<>();

  // The local copies of a remote folder last as long as the table that was first made of them.
  @SuppressWarnings("UnusedVariable")
  private final @Nullable FolderTable origin;

  /**
   * The parts of the table, of which a large file has several.
   *
   * @param files how many parts each file has
   */
  private record Measured(Layout rows, Layout files) {}

  private FolderTable(
      Parts parts, Map<String, KeyColumn> keys, int[] chosen, @Nullable FolderTable origin) {
    this.parts = parts;
    this.keys = keys;
    this.chosen = chosen;
    this.origin = origin;
    allOpen = IntStream.of(chosen).allMatch(parts.sample()::containsKey);
    measured = new Once<>(this::measure);
    Map<String, Field> fields = new LinkedHashMap<>();
    parts.schema().forEach(field -> fields.put(field.name(), field));
    keys.forEach((name, key) -> fields.putIfAbsent(name, key.field()));
    table =
        new Table(
            Schema.of(List.copyOf(fields.values())),
            fields.values().stream().map(this::vector).toList(),
            this);
    Named.all(table).forEach(column -> names.put(column.vector(), column.name()));
  }

  static Table of(Parts parts, Map<String, KeyColumn> keys, int files) {
    return new FolderTable(parts, keys, IntStream.range(0, files).toArray(), null).table;
  }

  private Measured measure() {
    IntFunction<int[]> sizes = i -> parts.open(chosen[i]).stream().mapToInt(Table::size).toArray();
    List<int[]> files =
        allOpen
            ? IntStream.range(0, chosen.length).mapToObj(sizes).toList()
            : Parallel.map("opening", chosen.length, sizes);
    int[] all = files.stream().flatMapToInt(IntStream::of).toArray();
    return new Measured(
        Layout.ofAnySize(all.length, part -> all[part]),
        Layout.ofAnySize(files.size(), file -> files.get(file).length));
  }

  private Vector vector(Field field) {
    KeyColumn key = keys.get(field.name());
    Constant none = new Constant(field.type(), null);
    IntFunction<Vector> absent = file -> key == null ? none : key.values().get(chosen[file]);
    if (!parts.schema().contains(field.name())) {
      return Concat.of(
          field.type(),
          layout,
          IntStream.range(0, chosen.length).mapToObj(absent).toList(),
          part -> absent.apply(measured.get().files.partOf(part)));
    }
    IntFunction<Vector> pieces =
        part -> {
          Layout files = measured.get().files;
          int file = files.partOf(part);
          Table piece = parts.open(chosen[file]).get(part - files.start(file));
          return piece.schema().contains(field.name())
              ? piece.vector(field.name())
              : absent.apply(file);
        };
    return allOpen
        ? Concat.of(
            field.type(), layout, IntStream.range(0, layout().parts()).mapToObj(pieces).toList())
        : new Concat(field.type(), layout, pieces);
  }

  @Override
  public Layout layout() {
    return measured.get().rows;
  }

  @Override
  public boolean isMeasured() {
    return allOpen || measured.isDone();
  }

  @Override
  public Table keys(Table view) {
    Layout rows = Layout.of(chosen.length, part -> 1);
    List<Named> columns = new ArrayList<>();
    for (Named column : Named.all(view)) {
      KeyColumn key = keys.get(names.get(column.vector()));
      if (key != null) {
        columns.add(
            column.with(new Concat(column.type(), () -> rows, i -> key.values().get(chosen[i]))));
      }
    }
    return Named.table(columns, Extent.of(chosen.length));
  }

  @Override
  public Optional<Table> only(Table view, int[] some) {
    if (!view.vectors().stream().allMatch(names::containsKey)) {
      return Optional.empty();
    }
    Table fewer =
        new FolderTable(parts, keys, Arrays.stream(some).map(i -> chosen[i]).toArray(), this).table;
    return Optional.of(
        view.mapVectors(vector -> fewer.vector(requireNonNull(names.get(vector))), fewer.extent()));
  }
}
