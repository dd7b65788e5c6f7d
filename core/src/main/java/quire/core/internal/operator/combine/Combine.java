package quire.core.internal.operator.combine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Names;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Parted;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Stacks tables, matching their columns by name and widening types where nothing is lost. */
public final class Combine {
  private Combine() {}

  /**
   * Returns the rows of all the tables, of which there must be at least one.
   *
   * @param fillMissing whether a table that lacks a column gives nulls there, or is an error
   */
  public static Table of(List<Table> tables, boolean fillMissing) {
    if (tables.size() == 1) {
      return tables.get(0);
    }
    List<Field> fields = fields(tables.stream().map(Table::schema).toList(), fillMissing);
    List<Table> parts = tables.stream().flatMap(table -> partsOf(table).stream()).toList();
    Stack stack = new Stack(parts);
    List<Vector> vectors = new ArrayList<>();
    for (Field field : fields) {
      List<Vector> pieces = parts.stream().map(part -> piece(part, field)).toList();
      vectors.add(Concat.of(field.type(), stack.layout, pieces));
    }
    stack.schema = Schema.of(fields);
    stack.vectors = vectors;
    if (parts.stream().allMatch(part -> part.extent().isKnown())) {
      stack.layout();
    }
    return new Table(stack.schema, vectors, stack);
  }

  /** Returns the parts of an unchanged stack, so that combining in a loop adds no depth. */
  private static List<Table> partsOf(Table table) {
    return table.extent() instanceof Stack stack
            && stack.vectors.equals(table.vectors())
            && stack.schema.equals(table.schema())
        ? stack.parts
        : List.of(table);
  }

  private static Vector piece(Table part, Field field) {
    return part.schema().contains(field.name())
        ? Casts.exact(Named.in(part, field.name()), field.type())
        : new Constant(field.type(), null);
  }

  /** Returns the fields of a stack of tables with these schemas, or throws if there is none. */
  public static List<Field> fields(List<Schema> schemas, boolean fillMissing) {
    Map<String, Field> fields = new LinkedHashMap<>();
    Schema first = schemas.get(0);
    for (Schema schema : schemas) {
      if (!fillMissing) {
        requireAll(first, schema);
        requireAll(schema, first);
      }
      for (Field field : schema.fields()) {
        fields.merge(field.name(), field, Combine::widen);
      }
    }
    return List.copyOf(fields.values());
  }

  private static void requireAll(Schema wanted, Schema found) {
    for (Field field : wanted.fields()) {
      if (!found.contains(field.name())) {
        throw new QuireException(
            "Cannot combine frames with different columns: '"
                + field.name()
                + "' is not among "
                + Names.list(found.names())
                + "; combineFilling fills missing columns with nulls");
      }
    }
  }

  private static Field widen(Field a, Field b) {
    return a.withType(
        Widening.of(a.type(), b.type())
            .orElseThrow(
                () ->
                    new QuireException(
                        "Cannot combine column '"
                            + a.name()
                            + "': it is "
                            + a.type()
                            + " in one frame and "
                            + b.type()
                            + " in another, and neither holds all values of the other; cast one of them")));
  }

  /** The size of stacked tables. It remembers what they were stacked into. */
  private static final class Stack implements Parted {
    final List<Table> parts;
    final Once<Layout> layout;
    Schema schema = Schema.of();
    List<Vector> vectors = List.of();

    Stack(List<Table> parts) {
      this.parts = parts;
      layout = new Once<>(() -> Layout.ofAnySize(parts.size(), part -> parts.get(part).size()));
    }

    @Override
    public Layout layout() {
      return layout.get();
    }

    /** Parts that have yet to be found are not found just to ask that. */
    @Override
    public boolean mayBeLarge() {
      return isMeasured() && !isKnown();
    }

    @Override
    public boolean isMeasured() {
      return layout.isDone();
    }
  }
}
