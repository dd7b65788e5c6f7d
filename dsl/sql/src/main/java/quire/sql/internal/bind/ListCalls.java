package quire.sql.internal.bind;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Lambda;
import quire.core.internal.plan.Output;

/** The SQL functions of lists, whose positions count from 1. */
final class ListCalls {
  private static final Map<String, UnaryOperator<Expression>> AGGREGATES =
      Map.ofEntries(
          Map.entry("sum", list -> Ops.call("listSum", list)),
          Map.entry("avg", list -> Ops.call("listMean", list)),
          Map.entry("mean", list -> Ops.call("listMean", list)),
          Map.entry("min", list -> Ops.call("listMin", list)),
          Map.entry("max", list -> Ops.call("listMax", list)),
          Map.entry(
              "bool_and",
              list -> Ops.call("listMin", Ops.cast(list, DataType.list(DataType.BOOL)))),
          Map.entry(
              "bool_or", list -> Ops.call("listMax", Ops.cast(list, DataType.list(DataType.BOOL)))),
          Map.entry("count", list -> length(present(list))),
          Map.entry("first", list -> Ops.call("listGet", list, Ops.of(0))),
          Map.entry("last", list -> Ops.call("listGet", list, Ops.of(-1))),
          Map.entry("any_value", list -> Ops.call("listGet", present(list), Ops.of(0))),
          Map.entry("median", ListCalls::median),
          Map.entry("string_agg", list -> joined(list, Ops.of(","))));

  private ListCalls() {}

  static void addTo(Family<Function<List<Expression>, Expression>> all) {
    all.add("list_value list_pack array_value", 0, Family.ANY, ListCalls::of);
    all.add("list_extract list_element array_extract", 2, 2, a -> extract(a.get(0), a.get(1)));
    all.add(
        "list_slice array_slice", 3, 3, a -> slice(a.get(0), integer(a.get(1)), integer(a.get(2))));
    all.add("array_length cardinality", 1, 1, a -> length(a.get(0)));
    all.add(
        "list_contains list_has array_contains array_has", 2, 2, a -> contains(a.get(0), a.get(1)));
    all.add(
        "list_position list_indexof array_position array_indexof",
        2,
        2,
        a -> position(list(a.get(0)), a.get(1)));
    all.add(
        "list_has_any array_has_any",
        2,
        2,
        a -> Ops.call("gt", length(shared(a, true)), Ops.of(0)));
    all.add(
        "list_has_all array_has_all",
        2,
        2,
        a -> Ops.call("eq", length(shared(a, false)), Ops.of(0)));
    all.add("list_intersect array_intersect", 2, 2, a -> Ops.call("listDistinct", shared(a, true)));
    all.add("list_sort array_sort", 1, 3, a -> sort(a.get(0), isChosen(a, 1, "asc", "desc"), a, 2));
    all.add("list_reverse_sort array_reverse_sort", 1, 2, a -> sort(a.get(0), true, a, 1));
    all.add("list_reverse array_reverse", 1, 1, a -> Ops.call("listReverse", list(a.get(0))));
    all.add("list_distinct array_distinct", 1, 1, a -> Ops.call("listDistinct", present(a.get(0))));
    all.add(
        "list_unique array_unique", 1, 1, a -> length(Ops.call("listDistinct", present(a.get(0)))));
    all.add("list_concat list_cat array_concat array_cat", 1, Family.ANY, ListCalls::concat);
    all.add(
        "list_append array_append array_push_back",
        2,
        2,
        a -> concat(List.of(a.get(0), of(a.subList(1, 2)))));
    all.add(
        "list_prepend array_prepend", 2, 2, a -> concat(List.of(of(a.subList(0, 1)), a.get(1))));
    all.add("array_push_front", 2, 2, a -> concat(List.of(of(a.subList(1, 2)), a.get(0))));
    all.add("array_pop_back", 1, 1, a -> slice(list(a.get(0)), Ops.of(1), Ops.of(-2)));
    all.add("array_pop_front", 1, 1, a -> slice(list(a.get(0)), Ops.of(2), Ops.of(-1)));
    all.add("flatten", 1, 1, a -> Ops.call("listFlatten", a));
    all.add(
        "array_to_string",
        2,
        2,
        a ->
            Ops.when(
                Ops.call("eq", length(a.get(0)), Ops.of(0)),
                Ops.of(""),
                joined(a.get(0), a.get(1))));
    all.add("range", 1, 3, a -> range(a, false));
    all.add("generate_series", 1, 3, a -> range(a, true));
    all.add(
        "string_split str_split split string_to_array",
        2,
        2,
        a -> {
          Expression text = Ops.as(a.get(0), DataType.STRING);
          Expression pieces = Ops.call("splitAll", text, Ops.as(a.get(1), DataType.STRING));
          return a.get(1) instanceof Literal mark && mark.constant().value() != null
              ? pieces
              : Ops.coalesce(
                  List.of(pieces, Ops.when(Ops.call("isNull", text), Ops.NULL, of(List.of(text)))));
        });
    all.add(
        "regexp_split_to_array string_split_regex str_split_regex",
        2,
        3,
        a ->
            TextCalls.regex(
                "splitRegex", a.get(0), a.get(1), a.size() > 2 ? TextCalls.text(a.get(2)) : ""));
    AGGREGATES.forEach(
        (name, function) -> all.add("list_" + name, 1, 1, a -> function.apply(list(a.get(0)))));
    all.add(
        "list_aggregate list_aggr array_aggregate array_aggr aggregate",
        2,
        3,
        ListCalls::aggregate);
  }

  /** Returns a value that must be a list. NULL and text in quotes become one. */
  static Expression list(Expression value) {
    Expression list = Ops.isUntyped(value) ? Ops.cast(value, DataType.list(DataType.INT)) : value;
    if (!list.type().isList()) {
      throw new QuireException(
          "A list is needed here, but '%s' is %s%s"
              .formatted(
                  Ops.shown(list),
                  TypeNames.name(list.type()),
                  list.type().equals(DataType.STRING)
                      ? "; if it is JSON, cast it, as in ::VARCHAR[]"
                      : ""));
    }
    return list;
  }

  static Expression of(List<Expression> elements) {
    return elements.isEmpty() ? Ops.of(List.of()) : Ops.call("list", Ops.unify(elements));
  }

  static Expression length(Expression list) {
    return Ops.cast(Ops.call("listLength", list(list)), DataType.LONG);
  }

  /** Calls {@code listMap} or {@code listFilter} with a function of each element. */
  static Expression each(String function, Expression list, UnaryOperator<Expression> body) {
    Ref element = new Ref("\0" + function, list(list).type().element(), 1, false);
    return Lambda.call(
        function, Output.of(Ops.shown(list), list(list)), List.of(element), body.apply(element));
  }

  private static Expression present(Expression list) {
    return each("listFilter", list, element -> Ops.call("isNotNull", element));
  }

  private static Expression integer(Expression value) {
    return Ops.as(value, DataType.LONG);
  }

  private static Expression extract(Expression value, Expression key) {
    DataType type = value.type();
    if (type.isStruct()) {
      return StructCalls.extract(value, key);
    }
    if (Types.isMap(type)
        && (!key.type().isInteger() || type.element().fields().get(0).type().isNumeric())) {
      return StructCalls.lookUp(value, key);
    }
    Expression position = integer(key);
    if (type.equals(DataType.STRING)) {
      return slice(value, position, position);
    }
    Expression own = Ops.when(Ops.call("eq", position, Ops.of(0)), Ops.NULL, start(position));
    return Ops.call("listGet", list(value), own);
  }

  /** Returns a position as the engine counts it. */
  private static Expression start(Expression position) {
    return Ops.when(
        Ops.call("gt", position, Ops.of(0)), Ops.call("minus", position, Ops.of(1)), position);
  }

  private static Expression slice(Expression value, Expression from, Expression to) {
    if (value.type().equals(DataType.STRING)) {
      return Ops.call(
          "listJoin", slice(Ops.call("splitAll", value, Ops.of("")), from, to), Ops.of(""));
    }
    Expression back =
        Ops.when(
            Ops.call("eq", to, Ops.of(-1)),
            Ops.of(Long.MAX_VALUE),
            Ops.call("plus", to, Ops.of(1)));
    return Ops.call(
        "listSlice", list(value), start(from), Ops.when(Ops.call("lt", to, Ops.of(0)), back, to));
  }

  static Expression indexOf(Expression list, Expression value) {
    return Ops.call("listIndexOf", list(list), Ops.as(value, list(list).type().element()));
  }

  static Expression contains(Expression list, Expression value) {
    return Ops.call("ge", indexOf(list, value), Ops.of(0));
  }

  /** Unlike contains, this finds a null. */
  private static Expression position(Expression list, Expression value) {
    Expression ofNull =
        indexOf(each("listMap", list, element -> Ops.call("isNull", element)), Ops.TRUE);
    Expression found = Ops.when(Ops.call("isNull", value), ofNull, indexOf(list, value));
    return Ops.cast(
        Ops.when(Ops.call("ge", found, Ops.of(0)), Ops.call("plus", found, Ops.of(1)), Ops.NULL),
        DataType.INT);
  }

  /**
   * Returns the elements of the second list, but for nulls, that the first has, or that it lacks.
   */
  private static Expression shared(List<Expression> operands, boolean has) {
    List<Expression> lists = Ops.unify(operands);
    Expression kept =
        each(
            "listFilter",
            lists.get(1),
            element -> Ops.call("eq", contains(lists.get(0), element), Ops.of(has)));
    return Ops.when(Ops.call("isNull", lists.get(0)), Ops.NULL, kept);
  }

  /** Returns whether a comparison holds for any, or for all, of a list's elements. */
  static Expression quantified(String function, Expression value, boolean all, Expression list) {
    Expression tests = each("listMap", list, element -> Ops.compare(function, value, element));
    Expression decided = Ops.coalesce(List.of(contains(tests, Ops.of(!all)), Ops.FALSE));
    Expression unknown = Ops.call("gt", length(tests), length(present(tests)));
    return Ops.when(decided, Ops.of(!all), Ops.when(unknown, Ops.NULL, Ops.of(all)));
  }

  private static boolean isChosen(
      List<Expression> operands, int position, String usual, String other) {
    String word = position < operands.size() ? TextCalls.text(operands.get(position)) : usual;
    if (!word.equalsIgnoreCase(usual) && !word.equalsIgnoreCase(other)) {
      throw new QuireException("'" + word + "' is neither '" + usual + "' nor '" + other + "'");
    }
    return word.equalsIgnoreCase(other);
  }

  private static Expression sort(
      Expression list, boolean descending, List<Expression> operands, int nulls) {
    return Ops.call(
        "listSort",
        List.of(list(list)),
        descending,
        isChosen(operands, nulls, "nulls last", "nulls first"));
  }

  private static Expression concat(List<Expression> lists) {
    return Ops.call("listFlatten", of(lists.stream().map(ListCalls::list).toList()));
  }

  private static Expression joined(Expression list, Expression separator) {
    Expression texts = Ops.cast(list(list), DataType.list(DataType.STRING));
    return Ops.when(
        Ops.call("isNull", Ops.call("listMin", texts)),
        Ops.NULL,
        Ops.call("listJoin", texts, Ops.as(separator, DataType.STRING)));
  }

  private static Expression median(Expression list) {
    Expression sorted = Ops.call("listSort", List.of(present(list)), false, false);
    Expression half = Ops.call("quotient", length(sorted), Ops.of(2));
    Expression lower =
        Ops.call("quotient", Ops.call("minus", length(sorted), Ops.of(1)), Ops.of(2));
    return Ops.call(
        "listMean", Ops.call("listSlice", sorted, lower, Ops.call("plus", half, Ops.of(1))));
  }

  private static Expression aggregate(List<Expression> operands) {
    String name = TextCalls.text(operands.get(1)).toLowerCase(Locale.ROOT);
    UnaryOperator<Expression> function = AGGREGATES.get(name);
    if (function == null) {
      throw new QuireException(
          "The aggregates of a list are "
              + new TreeSet<>(AGGREGATES.keySet())
              + "; for "
              + name
              + ", unnest it");
    }
    if (operands.size() > 2 && !name.equals("string_agg")) {
      throw new QuireException("The aggregate " + name + " takes no more arguments");
    }
    return operands.size() > 2
        ? joined(operands.get(0), operands.get(2))
        : function.apply(list(operands.get(0)));
  }

  static Expression range(List<Expression> given, boolean inclusive) {
    return Ops.call(
        "listRange",
        List.of(
            given.size() > 1 ? integer(given.get(0)) : Ops.of(0),
            integer(given.get(given.size() > 1 ? 1 : 0)),
            given.size() > 2 ? integer(given.get(2)) : Ops.of(1)),
        inclusive);
  }
}
