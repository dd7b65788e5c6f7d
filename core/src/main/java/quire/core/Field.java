package quire.core;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.WrittenFields;

/** A column's name, type and metadata. Fields compare by value. */
public final class Field {
  static {
    WrittenFields.open(
        new WrittenFields.Access(
            field -> new Field(field.name, field.type, field.metadata, true),
            field -> field.written));
  }

  private final String name;
  private final DataType type;
  private final Map<String, String> metadata;
  private final boolean written;

  private Field(String name, DataType type, Map<String, String> metadata, boolean written) {
    if (name == null || type == null) {
      throw new QuireException("A column needs a name and a type, but has " + name + ":" + type);
    }
    this.name = name;
    this.type = type;
    this.metadata = metadata;
    this.written = written;
  }

  /** Returns a field without metadata. */
  public static Field of(String name, DataType type) {
    return new Field(name, type, Map.of(), false);
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns the type. */
  public DataType type() {
    return type;
  }

  /** Returns the notes, such as a unit, that travel with the column, sorted by key. */
  public Map<String, String> metadata() {
    return metadata;
  }

  /** Returns this field under another name. */
  public Field withName(String newName) {
    return new Field(newName, type, metadata, written);
  }

  /** Returns this field with another type. */
  public Field withType(DataType newType) {
    return new Field(name, newType, metadata, written && type.equals(newType));
  }

  /** Returns this field with one note added or replaced. */
  public Field withMetadata(String key, String value) {
    Map<String, String> copy = new TreeMap<>(metadata);
    copy.put(key, requireNonNull(value, "value"));
    return new Field(name, type, Collections.unmodifiableMap(copy), written);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field that
        && name.equals(that.name)
        && type.equals(that.type)
        && metadata.equals(that.metadata);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, metadata);
  }

  @Override
  public String toString() {
    return name + ":" + type;
  }
}
