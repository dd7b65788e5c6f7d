package quire.io.internal.columnar;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Types;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.ListVector;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.StructVector;
import quire.core.internal.vector.Vector;

/**
 * Puts the parts that a file stores together into lists and structs, or into their JSON text. A
 * reader walks its own schema once, and the nester that it starts with decides which it gets.
 *
 * @param room the levels of lists and structs that may still be made. Where there is none, they are
 *     text; and inside that, so are scalars
 */
public record Nester(int room) {
  /** For the parts of something that is text in any case, such as a union. */
  public static final Nester TEXT = new Nester(-1);

  /** Returns the nester of a whole column. */
  public static Nester of(boolean nested) {
    return new Nester(nested ? Types.MAX_DEPTH : 0);
  }

  /** Returns the nester of a list's elements, or of a struct's fields. */
  public Nester inner() {
    return new Nester(room - 1);
  }

  /** Returns the nester of a map's keys and values. */
  public Nester entries() {
    return new Nester(room - 2);
  }

  /** Returns whether a scalar here becomes JSON text. */
  public boolean isText() {
    return room < 0;
  }

  public Vector scalar(Vector values) {
    return isText() ? JsonParts.scalar(values) : values;
  }

  /**
   * Returns lists, as {@link ListVector#of} does.
   *
   * @param dense whether they follow one another from the first element
   */
  public Vector list(Vector starts, Vector lengths, Vector elements, boolean dense) {
    Vector lists =
        dense
            ? ListVector.dense(starts, lengths, elements)
            : ListVector.of(starts, lengths, elements);
    return room > 0 ? lists : JsonParts.joined(lists, '[', ']');
  }

  /** Returns maps: lists of entries, or as text, objects. */
  public Vector map(Vector starts, Vector lengths, Vector keys, Vector values, boolean dense) {
    if (room < 2) {
      return JsonParts.joined(
          ListVector.of(starts, lengths, JsonParts.members(keys, values)), '{', '}');
    }
    Vector entries = inner().struct(null, List.of("key", "value"), List.of(keys, values));
    return list(starts, lengths, entries, dense);
  }

  /** Returns structs, as {@link StructVector#of} does. Names that repeat are numbered. */
  public Vector struct(@Nullable Vector presence, List<String> names, List<Vector> fields) {
    if (room <= 0) {
      return JsonParts.object(presence, names, fields);
    }
    UniqueNames unique = new UniqueNames();
    List<Field> typed =
        IntStream.range(0, names.size())
            .mapToObj(i -> Field.of(unique.claim(names.get(i)), fields.get(i).type()))
            .toList();
    return StructVector.of(DataType.struct(Schema.of(typed)), presence, fields);
  }

  /**
   * Returns the text of unions.
   *
   * @param tags the position of each row's option, and null for none
   * @param places the row of that option
   * @param options made by {@link #TEXT}
   */
  public static Vector union(Vector tags, Vector places, List<Vector> options) {
    List<Vector> chosen =
        IntStream.range(0, options.size())
            .mapToObj(tag -> Gather.of(options.get(tag), where(tags, tag, places)))
            .toList();
    return new Vector(DataType.STRING, chosen.toArray(Vector[]::new)) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch which = scan.read(tags);
        out.addNulls(which);
        for (int i = 0; i < out.size; i++) {
          if (!which.isNull(i)) {
            out.copy(i, scan.read(chosen.get((int) which.values[i])), i);
          }
        }
        return out;
      }
    };
  }

  private static Vector where(Vector tags, int tag, Vector places) {
    return new Vector(DataType.LONG, tags, places) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch which = scan.read(tags);
        out.copy(0, scan.read(places), 0, out.size);
        for (int i = 0; i < out.size; i++) {
          if (which.isNull(i) || which.values[i] != tag) {
            out.setNull(i);
          }
        }
        return out;
      }
    };
  }
}
