package quire.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Names;

/**
 * The fields of a table, in order, with distinct and case-sensitive names. Schemas compare by
 * value.
 */
public final class Schema implements Series<Field> {
  private final List<Field> fields;
  private final Map<String, Integer> positions = new HashMap<>();

  private Schema(List<Field> fields) {
    this.fields = fields;
    for (int i = 0; i < fields.size(); i++) {
      if (positions.put(fields.get(i).name(), i) != null) {
        throw new QuireException(
            "Two columns would be named '" + fields.get(i).name() + "'; rename one of them");
      }
    }
  }

  /**
   * Returns the schema of these fields.
   *
   * @throws QuireException if two have the same name
   */
  public static Schema of(Field... fields) {
    return of(List.of(fields));
  }

  /**
   * Returns the schema of these fields.
   *
   * @throws QuireException if two have the same name
   */
  public static Schema of(List<Field> fields) {
    return new Schema(List.copyOf(fields));
  }

  @Override
  public int size() {
    return fields.size();
  }

  @Override
  public Field get(int index) {
    return fields.get(index);
  }

  /** Returns the fields as an unmodifiable list. */
  public List<Field> fields() {
    return fields;
  }

  /** Returns the names as an unmodifiable list. */
  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** Returns the types as an unmodifiable list. */
  public List<DataType> types() {
    return fields.stream().map(Field::type).toList();
  }

  /** Returns whether a column has this name. */
  public boolean contains(String name) {
    return positions.containsKey(name);
  }

  /**
   * Returns the position of a column.
   *
   * @throws QuireException if there is none, naming the nearest match
   */
  public int indexOf(String name) {
    Integer position = positions.get(name);
    if (position == null) {
      throw Names.unknown("column", String.valueOf(name), names());
    }
    return position;
  }

  /** Returns the field with this name, or throws as {@link #indexOf} does. */
  public Field field(String name) {
    return get(indexOf(name));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that && fields.equals(that.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
