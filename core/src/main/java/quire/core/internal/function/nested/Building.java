package quire.core.internal.function.nested;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.NestedWriter;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.function.scalar.PerValue;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.StructVector;
import quire.core.internal.vector.Vector;

/** The functions that make lists and structs. */
final class Building {
  private static final DataType TEXTS = DataType.list(DataType.STRING);

  private Building() {}

  /** Returns the list of some columns, in the type that holds them all. It is never null. */
  static Vector list(List<Named> columns) {
    List<Vector> elements = Operands.unify("make a list of", columns);
    DataType element = elements.get(0).type();
    return new Vector(DataType.list(element), elements.toArray(Vector[]::new)) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch[] in = elements.stream().map(scan::read).toArray(Batch[]::new);
        NestedWriter writer = new NestedWriter();
        for (int i = 0; i < out.size; i++) {
          for (Batch values : in) {
            writer.add(element, values, i);
          }
          writer.endList().finish(out, i);
        }
        return out;
      }
    };
  }

  static Vector struct(List<String> names, List<Named> columns) {
    Schema fields =
        Schema.of(
            IntStream.range(0, names.size())
                .mapToObj(i -> Field.of(names.get(i), columns.get(i).type()))
                .toList());
    return StructVector.of(
        DataType.struct(fields), null, columns.stream().map(Named::vector).toList());
  }

  /** An empty separator gives the code points. */
  static Vector split(Vector text, Vector separator) {
    Kernel.Loop loop =
        (in, out) -> {
          NestedWriter writer = new NestedWriter();
          for (int i = 0; i < out.size; i++) {
            if (!out.isNull(i)) {
              split(in[0].dictionary, in[0].code(i), in[1].dictionary, in[1].code(i), writer);
              writer.endList().finish(out, i);
            }
          }
        };
    return new Kernel(TEXTS, loop, text, separator);
  }

  private static void split(
      Dictionary texts, int code, Dictionary marks, int mark, NestedWriter out) {
    byte[] data = texts.bytes();
    int start = texts.start(code);
    int end = texts.end(code);
    int length = marks.length(mark);
    for (int at = start; at + Math.max(1, length) <= end; ) {
      boolean found =
          length == 0
              ? at > start && (data[at] & 0xC0) != 0x80
              : data[at] == marks.bytes()[marks.start(mark)]
                  && Arrays.equals(
                      data, at, at + length, marks.bytes(), marks.start(mark), marks.end(mark));
      if (found) {
        out.addText(data, start, at);
        start = at + length;
      }
      at = Math.max(at + 1, start);
    }
    out.addText(data, start, end);
  }

  static Vector split(Named text, Pattern separator) {
    return PerValue.of(
        text,
        TEXTS,
        value -> {
          String[] pieces = separator.split((String) value, -1);
          // A pattern that matches nothing at all also does so at the very end.
          boolean extra =
              pieces.length > 1
                  && pieces[pieces.length - 1].isEmpty()
                  && separator.matcher("").matches();
          return Arrays.copyOf(pieces, pieces.length - (extra ? 1 : 0));
        });
  }

  static Vector range(Vector from, Vector to, Vector step, boolean inclusive) {
    Kernel.Loop loop =
        (in, out) -> {
          NestedWriter writer = new NestedWriter();
          for (int i = 0; i < out.size; i++) {
            if (out.isNull(i)) {
              continue;
            }
            long end = in[1].values[i];
            long by = in[2].values[i];
            if (by != 0 && ((double) end - (double) in[0].values[i]) / (double) by > 1e8) {
              throw NestedBatches.tooLarge();
            }
            for (long next = in[0].values[i];
                by != 0 && ((by > 0 ? next < end : next > end) || (inclusive && next == end));
                next += by) {
              writer.addSlot(next);
              if (by > 0 ? next > Long.MAX_VALUE - by : next < Long.MIN_VALUE - by) {
                break;
              }
            }
            writer.endList().finish(out, i);
          }
        };
    return new Kernel(DataType.list(DataType.LONG), loop, from, to, step).failing();
  }

  static Vector concat(Named a, Named b) {
    return Choice.where(
        Logic.and(Logic.isNull(a.vector(), false), Logic.isNull(b.vector(), false)),
        flatten(a.with(list(List.of(a, b)))));
  }

  /** Returns the map of some keys and as many values. */
  static Vector entries(Named keys, Named values) {
    DataType key = keys.type().element();
    DataType value = values.type().element();
    ListKernel.Loop loop =
        (in, others, out) -> {
          Batch elements = new Batch();
          int[] offsets = NestedBatches.elements(values.type(), others[0], elements);
          NestedWriter writer = new NestedWriter();
          for (int i = 0; i < out.size; i++) {
            if (out.isNull(i)) {
              continue;
            }
            if (in.length(i) != offsets[i + 1] - offsets[i]) {
              throw new QuireException("A map needs as many values as keys");
            }
            for (int k = 0; k < in.length(i); k++) {
              writer
                  .begin()
                  .add(key, in.values, in.offsets[i] + k)
                  .add(value, elements, offsets[i] + k);
            }
            writer.endList().finish(out, i);
          }
        };
    return ListKernel.of(DataType.map(key, value), loop, true, keys.vector(), values.vector());
  }

  /** Joins the lists of a list, of which the null ones have nothing to give. */
  static Vector flatten(Named lists) {
    DataType inner =
        lists.require(type -> type.element().isList(), "a list of lists").type().element();
    ListKernel.Loop loop =
        (in, none, out) -> {
          Batch elements = new Batch();
          int[] offsets = NestedBatches.elements(inner, in.values, elements);
          int[] joined = new int[out.size + 1];
          Arrays.setAll(joined, i -> offsets[in.offsets[i]]);
          NestedBatches.list(inner, joined, elements, out);
        };
    return ListKernel.of(inner, loop, false, lists.vector());
  }
}
