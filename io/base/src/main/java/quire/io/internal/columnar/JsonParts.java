package quire.io.internal.columnar;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.ListBatch;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Makes columns of JSON text without spaces, out of those of their parts. Null stays null. */
public final class JsonParts {
  private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);

  /** Appends the text of a slot of the batches that it was made for. */
  @FunctionalInterface
  private interface Printing {
    void print(int i, TextBuffer text);
  }

  private JsonParts() {}

  /** Returns a table with its lists and structs as text, for a format that has only scalars. */
  public static Table flat(Table table) {
    if (table.schema().types().stream().noneMatch(DataType::isNested)) {
      return table;
    }
    return Pieces.map(
        table,
        rows ->
            Named.table(
                Named.all(rows).stream()
                    .map(
                        column ->
                            column.type().isNested()
                                ? column.with(scalar(column.vector()))
                                : column)
                    .toList(),
                rows.extent()));
  }

  /** Returns the text of any values, as {@link Texts#json} gives it. */
  public static Vector scalar(Vector values) {
    DataType type = values.type();
    return printed(
        values,
        scan -> {
          Batch in = scan.read(values);
          return (i, text) -> print(type, in, i, text);
        });
  }

  private static void print(DataType type, Batch in, int i, TextBuffer text) {
    if (type.isInteger() || (TypeKind.of(type) == TypeKind.DOUBLE && Double.isFinite(in.real(i)))) {
      text.add(type, in, i);
    } else if (type.isTemporal() || (TypeKind.of(type) == TypeKind.STRING && isPlain(in, i))) {
      text.add('"');
      text.add(type, in, i);
      text.add('"');
    } else {
      text.add(Texts.json(Values.get(type, in, i)));
    }
  }

  private static boolean isPlain(Batch text, int i) {
    byte[] bytes = text.dictionary.bytes();
    for (int at = text.dictionary.start(text.code(i));
        at < text.dictionary.end(text.code(i));
        at++) {
      if (bytes[at] < ' ' || bytes[at] == '"' || bytes[at] == '\\') {
        return false;
      }
    }
    return true;
  }

  /** Returns lists of JSON texts, each with commas between its elements and brackets around. */
  static Vector joined(Vector lists, char open, char close) {
    return printed(
        Nesting.lengths(lists),
        scan -> {
          ListBatch in = ListBatch.read(scan, lists);
          return (i, text) -> {
            text.add(open);
            for (int at = in.offsets[i]; at < in.offsets[i + 1]; at++) {
              if (at > in.offsets[i]) {
                text.add(',');
              }
              add(in.values, at, text);
            }
            text.add(close);
          };
        });
  }

  /** Returns the members of objects. A key that is not a string becomes one. */
  static Vector members(Vector keys, Vector values) {
    return printed(
        null,
        scan -> {
          Batch names = scan.read(keys);
          Batch in = scan.read(values);
          return (i, text) -> {
            Dictionary all = names.dictionary;
            if (!names.isNull(i) && all.bytes()[all.start(names.code(i))] == '"') {
              add(names, i, text);
            } else {
              text.add(Texts.json(names.isNull(i) ? "null" : names.string(i)));
            }
            text.add(':');
            add(in, i, text);
          };
        });
  }

  static Vector object(@Nullable Vector presence, List<String> names, List<Vector> fields) {
    List<byte[]> keys =
        names.stream()
            .map(name -> (Texts.json(name) + ":").getBytes(StandardCharsets.UTF_8))
            .toList();
    return printed(
        presence,
        scan -> {
          List<Batch> in = fields.stream().map(scan::read).toList();
          return (i, text) -> {
            text.add('{');
            for (int field = 0; field < keys.size(); field++) {
              if (field > 0) {
                text.add(',');
              }
              text.add(keys.get(field), 0, keys.get(field).length);
              add(in.get(field), i, text);
            }
            text.add('}');
          };
        });
  }

  private static void add(Batch json, int i, TextBuffer text) {
    if (json.isNull(i)) {
      text.add(NULL, 0, NULL.length);
    } else {
      text.add(DataType.STRING, json, i);
    }
  }

  private static Vector printed(@Nullable Vector presence, Function<Scan, Printing> printings) {
    return new Vector(DataType.STRING, Stream.ofNullable(presence).toArray(Vector[]::new)) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        if (presence != null) {
          out.addNulls(scan.read(presence));
        }
        Printing printing = printings.apply(scan);
        TextBuffer text = new TextBuffer();
        for (int i = 0; i < out.size; i++) {
          if (!out.isNull(i)) {
            text.size = 0;
            printing.print(i, text);
            out.setText(i, text.bytes, 0, text.size);
          }
        }
        return out;
      }
    };
  }
}
