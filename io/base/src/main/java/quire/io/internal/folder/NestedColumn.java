package quire.io.internal.folder;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Types;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;
import quire.io.internal.columnar.Nester;

/**
 * One file's lists or structs, or a part of them. A part that has only nulls, such as the elements
 * of lists that are all empty, has whatever type the other files give it.
 */
record NestedColumn(Vector values, Extent rows) {
  private DataType type() {
    return values.type();
  }

  private boolean isBlank() {
    return Widening.isBlank(values.type().isNested() ? Nesting.presence(values) : values, rows);
  }

  private NestedColumn elements() {
    Extent count =
        Extent.lazy(() -> Layout.checkRows(Nesting.total(Nesting.lengths(values), rows.size())));
    return new NestedColumn(Nesting.flatten(values, rows), count);
  }

  private NestedColumn field(int position) {
    return new NestedColumn(Nesting.field(values, position), rows);
  }

  /** Returns the type that some columns meet in, if they do. */
  static Optional<DataType> common(List<NestedColumn> all) {
    List<NestedColumn> columns = Widening.deciding(all, NestedColumn::type, NestedColumn::isBlank);
    if (columns.stream().allMatch(column -> column.type().isList())) {
      return common(columns.stream().map(NestedColumn::elements).toList()).map(DataType::list);
    }
    if (columns.stream().allMatch(column -> column.type().isStruct())) {
      return commonStruct(columns);
    }
    Optional<DataType> type = Optional.of(columns.get(0).type());
    for (NestedColumn column : columns) {
      type = type.flatMap(known -> Widening.of(known, column.type()));
    }
    return type;
  }

  private static Optional<DataType> commonStruct(List<NestedColumn> structs) {
    Map<String, List<NestedColumn>> byName = new LinkedHashMap<>();
    for (NestedColumn struct : structs) {
      List<String> names = struct.type().fields().names();
      for (int i = 0; i < names.size(); i++) {
        byName.computeIfAbsent(names.get(i), any -> new ArrayList<>()).add(struct.field(i));
      }
    }
    List<Field> fields = new ArrayList<>();
    byName.forEach(
        (name, parts) -> common(parts).ifPresent(type -> fields.add(Field.of(name, type))));
    return fields.size() < byName.size()
        ? Optional.empty()
        : Optional.of(DataType.struct(Schema.of(fields)));
  }

  /** Returns these values, with each blank part in the type that it has in another. */
  Vector like(DataType model) {
    return retyping(model).apply(values);
  }

  private UnaryOperator<Vector> retyping(DataType model) {
    if (Types.widen(type(), model).filter(model::equals).isPresent()) {
      return UnaryOperator.identity();
    }
    if (type().isList() && model.isList()) {
      UnaryOperator<Vector> each = elements().retyping(model.element());
      return lists -> Nesting.mapElements(lists, each);
    }
    if (!type().isStruct() || !model.isStruct()) {
      return isBlank() ? blank -> new View(new Constant(model, null)) : UnaryOperator.identity();
    }
    Schema own = type().fields();
    List<UnaryOperator<Vector>> changes = new ArrayList<>();
    for (Field field : own) {
      DataType wanted =
          model.fields().contains(field.name())
              ? model.fields().field(field.name()).type()
              : field.type();
      changes.add(field(changes.size()).retyping(wanted));
    }
    return structs ->
        Nester.of(true)
            .struct(
                Nesting.presence(structs),
                own.names(),
                IntStream.range(0, own.size())
                    .mapToObj(i -> changes.get(i).apply(Nesting.field(structs, i)))
                    .toList());
  }
}
