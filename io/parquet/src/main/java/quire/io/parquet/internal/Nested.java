package quire.io.parquet.internal;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import quire.io.internal.columnar.PartedTable;
import quire.io.json.internal.JsonText;

/** Turns the records that parquet-java assembles into lists and maps, by the format's rules. */
final class Nested {
  private final LeafChoice leaves;

  Nested(LeafChoice leaves) {
    this.leaves = leaves;
  }

  /** Returns whether a field is a struct that occurs at most once, and so can be flattened. */
  static boolean isStruct(Type field) {
    return !field.isPrimitive()
        && !field.isRepetition(Type.Repetition.REPEATED)
        && !isCollection(field.asGroupType());
  }

  /** Returns the value of a field: a list if the field repeats, and null if it is absent. */
  @Nullable Object field(Group parent, int field) {
    if (parent.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return each(parent, field, i -> value(parent, field, i));
    }
    return parent.getFieldRepetitionCount(field) == 0 ? null : value(parent, field, 0);
  }

  private static boolean isCollection(GroupType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return (logical instanceof ListLogicalTypeAnnotation
            || logical instanceof MapLogicalTypeAnnotation
            || logical instanceof MapKeyValueTypeAnnotation)
        && type.getFieldCount() == 1
        && type.getType(0).isRepetition(Type.Repetition.REPEATED);
  }

  private @Nullable Object value(Group parent, int field, int index) {
    Type type = parent.getType().getType(field);
    if (type.isPrimitive()) {
      return primitive(type.asPrimitiveType(), parent, field, index);
    }
    Group group = parent.getGroup(field, index);
    if (isCollection(type.asGroupType())) {
      return collection(group);
    }
    JsonText.Members members = new JsonText.Members();
    for (int i = 0; i < group.getType().getFieldCount(); i++) {
      members.add(group.getType().getFieldName(i), field(group, i));
    }
    return members;
  }

  private Object collection(Group group) {
    GroupType type = group.getType();
    Type repeated = type.getType(0);
    int width = repeated.isPrimitive() ? 0 : repeated.asGroupType().getFieldCount();
    if (width == 2 && !(type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation)) {
      JsonText.Members map = new JsonText.Members();
      for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
        map.add(field(group.getGroup(0, i), 0), field(group.getGroup(0, i), 1));
      }
      return map;
    }
    // In the older, two-level form of a list, the repeated field is itself the element.
    boolean wrapped =
        width == 1
            && !repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
            && !repeated.getName().equals("array")
            && !repeated.getName().equals(type.getName() + "_tuple");
    return each(group, 0, i -> wrapped ? field(group.getGroup(0, i), 0) : value(group, 0, i));
  }

  @FunctionalInterface
  private interface Element {
    @Nullable Object at(int index);
  }

  private static List<@Nullable Object> each(Group parent, int field, Element element) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int i = 0; i < parent.getFieldRepetitionCount(field); i++) {
      list.add(element.at(i));
    }
    return list;
  }

  private @Nullable Object primitive(PrimitiveType type, Group parent, int field, int index) {
    Leaf leaf = leaves.of(type, false);
    if (leaf == null) {
      throw PartedTable.unsupported(type.getLogicalTypeAnnotation().toString());
    }
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> leaf.object(parent.getBoolean(field, index));
      case INT32 -> leaf.object(parent.getInteger(field, index));
      case INT64 -> leaf.object(parent.getLong(field, index));
      case FLOAT -> leaf.object(parent.getFloat(field, index));
      case DOUBLE -> leaf.object(parent.getDouble(field, index));
      case INT96 ->
          LocalDateTime.ofInstant(
              leaves.int96(parent.getInt96(field, index).getBytes(), 0), ZoneOffset.UTC);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> leaf.object(parent.getBinary(field, index));
    };
  }
}
