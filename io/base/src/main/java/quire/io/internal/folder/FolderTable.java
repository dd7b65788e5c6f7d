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
  private final Once<Layout> layout;
  private final Table table;
  private final Map<Vector, String> names = new IdentityHashMap<>();

  // The local copies of a remote folder last as long as the table that was first made of them.
  @SuppressWarnings("UnusedVariable")
  private final @Nullable FolderTable origin;

  private FolderTable(
      Parts parts, Map<String, KeyColumn> keys, int[] chosen, @Nullable FolderTable origin) {
    this.parts = parts;
    this.keys = keys;
    this.chosen = chosen;
    this.origin = origin;
    allOpen = IntStream.of(chosen).allMatch(parts.sample()::containsKey);
    layout = new Once<>(this::measure);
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

  private Layout measure() {
    IntFunction<Integer> size = i -> parts.open(chosen[i]).size();
    return allOpen
        ? Layout.ofAnySize(chosen.length, size::apply)
        : Layout.ofAnySize(chosen.length, Parallel.map("opening", chosen.length, size)::get);
  }

  private Vector vector(Field field) {
    KeyColumn key = keys.get(field.name());
    Constant none = new Constant(field.type(), null);
    IntFunction<Vector> absent = i -> key == null ? none : key.values().get(chosen[i]);
    boolean stored = parts.schema().contains(field.name());
    IntFunction<Vector> pieces =
        i -> {
          Table part = stored ? parts.open(chosen[i]) : null;
          return part != null && part.schema().contains(field.name())
              ? part.vector(field.name())
              : absent.apply(i);
        };
    return allOpen || !stored
        ? Concat.of(
            field.type(), layout, IntStream.range(0, chosen.length).mapToObj(pieces).toList())
        : new Concat(field.type(), layout, pieces);
  }

  @Override
  public Layout layout() {
    return layout.get();
  }

  @Override
  public boolean isMeasured() {
    return allOpen || layout.isDone();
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
