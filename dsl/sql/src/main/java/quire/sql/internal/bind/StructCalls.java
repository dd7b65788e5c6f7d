package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;

/** The SQL functions of structs, of maps, which are lists of keys and values, and of JSON text. */
final class StructCalls {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\.(?:\"([^\"]*)\"|([^.\\[\"*]+))|\\[(?:#(?=-))?(-?\\d{1,18})])");

  private StructCalls() {}

  static void addTo(Family<Function<List<Expression>, Expression>> all) {
    all.add(
        "struct_of",
        0,
        Family.ANY,
        a -> of(everyOther(a, 0).stream().map(TextCalls::text).toList(), everyOther(a, 1)));
    all.add("struct_extract", 2, 2, a -> extract(a.get(0), a.get(1)));
    all.add(
        "map_of",
        0,
        Family.ANY,
        a ->
            ListCalls.of(
                IntStream.range(0, a.size() / 2)
                    .mapToObj(i -> entry(a.get(2 * i), a.get(2 * i + 1)))
                    .toList()));
    all.add(
        "map", 2, 2, a -> Ops.call("entries", ListCalls.list(a.get(0)), ListCalls.list(a.get(1))));
    all.add("map_entries", 1, 1, a -> map(a.get(0)));
    all.add("map_keys", 1, 1, a -> part(a.get(0), "key"));
    all.add("map_values", 1, 1, a -> part(a.get(0), "value"));
    all.add("map_contains", 2, 2, a -> ListCalls.contains(part(a.get(0), "key"), a.get(1)));
    all.add("map_extract_value", 2, 2, a -> lookUp(a.get(0), a.get(1)));
    all.add(
        "map_extract element_at",
        2,
        2,
        a ->
            part(
                ListCalls.each(
                    "listFilter",
                    map(a.get(0)),
                    entry -> Ops.compare("eq", field(entry, "key"), a.get(1))),
                "value"));
    all.add("to_json", 1, 1, a -> json(a.get(0)));
    all.add("json", 1, 1, a -> at(a.get(0), Ops.of("$"), false));
    all.add("json_extract json_extract_path", 2, 2, a -> at(a.get(0), a.get(1), false));
    all.add("json_extract_string json_extract_path_text", 2, 2, a -> at(a.get(0), a.get(1), true));
  }

  private static List<Expression> everyOther(List<Expression> all, int first) {
    return IntStream.range(0, all.size() / 2).mapToObj(i -> all.get(2 * i + first)).toList();
  }

  static Expression of(List<String> names, List<Expression> values) {
    if (names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
        < names.size()) {
      throw new QuireException(
          "The fields of a struct need different names, but are " + Names.list(names));
    }
    return Ops.call("struct", values, names);
  }

  /** Returns a field, whose name may be in any letter case. */
  static Expression field(Expression struct, String name) {
    if (!struct.type().isStruct()) {
      throw new QuireException(
          "'%s' is %s, not a struct, so it has no field '%s'"
              .formatted(Ops.shown(struct), TypeNames.name(struct.type()), name));
    }
    Schema fields = struct.type().fields();
    String own =
        fields.contains(name)
            ? name
            : fields.names().stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
    return Ops.call("field", List.of(struct), own);
  }

  /** Returns a slot for each field. */
  static List<Slot> fields(Expression struct) {
    return struct.type().fields().names().stream()
        .map(name -> new Slot(name, field(struct, name)))
        .toList();
  }

  static Expression extract(Expression value, Expression name) {
    return Types.isMap(value.type()) ? lookUp(value, name) : field(value, TextCalls.text(name));
  }

  private static Expression entry(Expression key, Expression value) {
    return of(List.of("key", "value"), List.of(key, value));
  }

  private static Expression map(Expression value) {
    if (!Types.isMap(value.type())) {
      throw new QuireException(
          "A map is needed here, but '%s' is %s"
              .formatted(Ops.shown(value), TypeNames.name(value.type())));
    }
    return value;
  }

  private static Expression part(Expression map, String name) {
    return Ops.call("field", List.of(map(map)), name);
  }

  static Expression lookUp(Expression map, Expression key) {
    Expression found = ListCalls.indexOf(part(map, "key"), key);
    return Ops.call(
        "listGet", part(map, "value"), Ops.when(Ops.call("ge", found, Ops.of(0)), found, Ops.NULL));
  }

  /** Returns the JSON of any value. */
  static Expression json(Expression value) {
    Expression wrapped = Ops.call("cast", List.of(ListCalls.of(List.of(value))), DataType.STRING);
    return value.type().isNested()
        ? Ops.call("cast", List.of(value), DataType.STRING)
        : Ops.when(Ops.call("isNull", value), Ops.NULL, at(wrapped, Ops.of(0), false));
  }

  static Expression at(Expression value, Expression path, boolean plain) {
    Expression text = value.type().isNested() ? json(value) : Ops.as(value, DataType.STRING);
    List<Object> steps =
        path.type().isInteger()
            ? List.of(Ops.constant(path, DataType.LONG))
            : steps(TextCalls.text(path));
    return Ops.call("jsonAt", List.of(text), steps, plain);
  }

  /** Reads a name, a JSON pointer, or a path such as {@code $.items[0].id}. */
  private static List<Object> steps(String path) {
    if (path.startsWith("/")) {
      return Stream.of(path.substring(1).split("/", -1))
          .<Object>map(
              step ->
                  step.matches("0|[1-9]\\d{0,17}")
                      ? (Object) Long.valueOf(step)
                      : step.replace("~1", "/").replace("~0", "~"))
          .toList();
    }
    if (!path.startsWith("$")) {
      return List.of(path);
    }
    List<Object> steps = new ArrayList<>();
    int end = 1;
    for (Matcher step = STEP.matcher(path.substring(1)); step.find(); end = step.end() + 1) {
      steps.add(
          step.group(3) != null
              ? (Object) Long.valueOf(step.group(3))
              : step.group(step.group(1) != null ? 1 : 2));
    }
    if (end < path.length()) {
      throw new QuireException(
          "The JSON path '" + path + "' may have only .name, .\"name\" and [position] after its $");
    }
    return steps;
  }
}
