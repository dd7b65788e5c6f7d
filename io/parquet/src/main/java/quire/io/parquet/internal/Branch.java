package quire.io.parquet.internal;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * A field of a schema as a scalar, struct, list or map, by the format's rules for old files too.
 */
final class Branch {
  enum Form {
    SCALAR,
    STRUCT,
    LIST,
    MAP
  }

  /**
   * Which of the levels of a column beneath a branch are its own.
   *
   * @param repetition the lists around it. A higher level goes on with a value that has begun
   * @param placed the definition level from which the innermost of those has an element
   * @param defined the definition level from which it is not null
   */
  record Levels(int repetition, int placed, int defined) {
    Levels ofElement() {
      return new Levels(repetition + 1, defined + 1, defined + 1);
    }
  }

  final String name;
  final Form form;
  final Levels levels;
  final List<Branch> children;

  /** The position of a scalar among the file's columns. */
  int position = -1;

  private Branch(String name, Form form, Levels levels, List<Branch> children) {
    this.name = name;
    this.form = form;
    this.levels = levels;
    this.children = children;
  }

  /** Returns the outermost fields of a schema. */
  static List<Branch> of(MessageType schema) {
    Branch root = struct(schema, new Levels(0, 0, 0));
    List<Branch> scalars = root.scalars().toList();
    for (int i = 0; i < scalars.size(); i++) {
      scalars.get(i).position = i;
    }
    return root.children;
  }

  Stream<Branch> scalars() {
    return form == Form.SCALAR ? Stream.of(this) : children.stream().flatMap(Branch::scalars);
  }

  private static Branch field(Type field, Levels parent) {
    return switch (field.getRepetition()) {
      case REPEATED ->
          new Branch(field.getName(), Form.LIST, parent, List.of(value(field, parent.ofElement())));
      case OPTIONAL ->
          value(field, new Levels(parent.repetition, parent.placed, parent.defined + 1));
      case REQUIRED -> value(field, parent);
    };
  }

  private static Branch value(Type type, Levels levels) {
    if (type.isPrimitive()) {
      return new Branch(type.getName(), Form.SCALAR, levels, List.of());
    }
    return isCollection(type.asGroupType())
        ? collection(type.asGroupType(), levels)
        : struct(type.asGroupType(), levels);
  }

  private static Branch struct(GroupType type, Levels levels) {
    return new Branch(type.getName(), Form.STRUCT, levels, fields(type, levels));
  }

  private static List<Branch> fields(GroupType type, Levels levels) {
    return type.getFields().stream().map(field -> field(field, levels)).toList();
  }

  private static boolean isCollection(GroupType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return (logical instanceof ListLogicalTypeAnnotation
            || logical instanceof MapLogicalTypeAnnotation
            || logical instanceof MapKeyValueTypeAnnotation)
        && type.getFieldCount() == 1
        && type.getType(0).isRepetition(Type.Repetition.REPEATED);
  }

  private static Branch collection(GroupType type, Levels levels) {
    Type repeated = type.getType(0);
    int width = repeated.isPrimitive() ? 0 : repeated.asGroupType().getFieldCount();
    boolean map =
        width == 2 && !(type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation);
    // In the older, two-level form of a list, the repeated field is itself the element.
    boolean wrapped =
        width == 1
            && !repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
            && !repeated.getName().equals("array")
            && !repeated.getName().equals(type.getName() + "_tuple");
    List<Branch> children =
        map || wrapped
            ? fields(repeated.asGroupType(), levels.ofElement())
            : List.of(value(repeated, levels.ofElement()));
    return new Branch(type.getName(), map ? Form.MAP : Form.LIST, levels, children);
  }
}
