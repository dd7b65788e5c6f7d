package quire.core.internal.function.nested;

import static quire.core.internal.function.ScalarFunction.lenient;
import static quire.core.internal.function.ScalarFunction.strict;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import quire.core.DataType;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.ListBatch;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Vector;

/** The functions that take lists and structs apart. Positions count from 0, or back from -1. */
public final class NestedKernels {
  private NestedKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        lenient("list", a -> Building.list(a.columns())),
        lenient("struct", a -> Building.struct(a.option(0), a.columns())),
        strict("field", a -> field(a.first(), a.option(0))),
        strict("splitAll", a -> Building.split(text(a.first()), text(a.second()))),
        strict(
            "splitRegex",
            a -> Building.split(a.first().with(text(a.first())), a.<Pattern>option(0))),
        strict(
            "listRange",
            a -> Building.range(integer(a, 0), integer(a, 1), integer(a, 2), a.option(0))),
        strict("listConcat", a -> Building.concat(list(a), list(a.second()))),
        strict("entries", a -> Building.entries(list(a), list(a.second()))),
        strict("listFlatten", a -> Building.flatten(list(a))),
        strict("listLength", a -> Casts.relabel(Nesting.lengths(list(a).vector()), DataType.INT)),
        strict("listGet", a -> get(list(a).vector(), integer(a, 1))),
        strict("listSlice", a -> slice(list(a).vector(), integer(a, 1), integer(a, 2))),
        strict("listReverse", a -> reverse(list(a).vector())),
        strict("listIndexOf", a -> ListOrder.indexOf(list(a), a.second())),
        strict("listSort", a -> ListOrder.sort(list(a).vector(), a.option(0), a.option(1))),
        strict("listDistinct", a -> ListOrder.distinct(list(a).vector())),
        strict("listMin", a -> ListOrder.extreme(list(a).vector(), false)),
        strict("listMax", a -> ListOrder.extreme(list(a).vector(), true)),
        strict("listSum", a -> ListSums.of(list(a), false)),
        strict("listMean", a -> ListSums.of(list(a), true)),
        strict("listJoin", a -> join(list(a).vector(), text(a.second()))),
        strict(
            "jsonAt",
            a -> JsonPaths.at(a.first().with(text(a.first())), a.option(0), a.option(1))));
  }

  /** Returns a column, or throws unless it is a list. */
  public static Named list(Named column) {
    return column.require(DataType::isList, "a LIST");
  }

  private static Named list(Arguments arguments) {
    return list(arguments.first());
  }

  private static Vector text(Named column) {
    return column.require(DataType.STRING::equals, "STRING").vector();
  }

  private static Vector integer(Arguments arguments, int position) {
    return arguments.columns().get(position).require(DataType::isInteger, "an integer").vector();
  }

  /** Of a list of structs, a field is the list of that field. */
  private static Vector field(Named column, String name) {
    if (column.type().isList() && column.type().element().isNested()) {
      return Nesting.mapElements(column.vector(), each -> field(column.with(each), name));
    }
    Schema fields = column.require(DataType::isStruct, "a STRUCT").type().fields();
    if (!fields.contains(name)) {
      throw Names.unknown("field", name, fields.names());
    }
    return Nesting.field(column.vector(), fields.indexOf(name));
  }

  private static Vector get(Vector list, Vector position) {
    BiFunction<ListBatch, Batch[], IntUnaryOperator> pick =
        (in, others) ->
            i -> {
              long at = others[0].values[i] + (others[0].values[i] < 0 ? in.length(i) : 0);
              return at < 0 || at >= in.length(i) ? -1 : in.offsets[i] + (int) at;
            };
    return ListKernel.beneath(
        list,
        new Vector[] {position},
        leaf ->
            Nesting.orElse(
                leaf, columns -> columns.get(position), ListKernel.picking(pick, leaf, position)));
  }

  private static Vector slice(Vector list, Vector from, Vector to) {
    BiFunction<ListBatch, Batch[], ListKernel.Chooser> choose =
        (in, bounds) ->
            (i, positions) -> {
              for (int at = clamp(in, i, bounds[0]), end = clamp(in, i, bounds[1]);
                  at < end;
                  at++) {
                positions.add(at);
              }
            };
    return ListKernel.beneath(
        list,
        new Vector[] {from, to},
        leaf ->
            Nesting.orElse(
                leaf,
                columns -> columns.slice(from, to),
                ListKernel.choosing(choose, leaf, from, to)));
  }

  private static int clamp(ListBatch in, int i, Batch positions) {
    long at = positions.values[i];
    return in.offsets[i]
        + (int) (at < 0 ? Math.max(0, at + in.length(i)) : Math.min(at, in.length(i)));
  }

  private static Vector reverse(Vector list) {
    return ListKernel.choosing(
        (in, none) ->
            (i, positions) -> {
              for (int at = in.offsets[i + 1] - 1; at >= in.offsets[i]; at--) {
                positions.add(at);
              }
            },
        list);
  }

  /** Skips nulls. */
  private static Vector join(Vector list, Vector separator) {
    DataType element = list.type().element();
    ListKernel.Loop loop =
        (in, others, out) -> {
          TextBuffer text = new TextBuffer();
          for (int i = 0; i < out.size; i++) {
            text.size = 0;
            boolean first = true;
            for (int at = in.offsets[i]; at < in.offsets[i + 1] && !out.isNull(i); at++) {
              if (!in.values.isNull(at)) {
                if (!first) {
                  text.add(DataType.STRING, others[0], i);
                }
                text.add(element, in.values, at);
                first = false;
              }
            }
            out.setText(i, text.bytes, 0, text.size);
          }
        };
    return ListKernel.of(DataType.STRING, loop, false, list, separator);
  }
}
