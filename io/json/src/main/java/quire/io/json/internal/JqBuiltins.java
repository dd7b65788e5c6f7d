package quire.io.json.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.misc.JsonNodeUtils;
import net.thisptr.jackson.jq.path.Path;
import quire.core.internal.runtime.Parallel;

/** The functions of jq: jackson-jq's, with those that it lacks or has otherwise than jq. */
final class JqBuiltins {
  private static final String DEFINITIONS =
      """
      def first(g): limit(1; g);
      def isempty(g): [limit(1; g)] == [];
      def any(g; c): isempty(g | c | select(.)) | not;
      def all(g; c): isempty(g | c | select(not));
      def IN(s): . as $x | any(s; . == $x);
      def IN(source; s): any(source; IN(s));
      def INDEX(g; key): [g | {key: (key | tostring), value: .}] | from_entries;
      def INDEX(key): INDEX(.[]; key);
      def recurse(f): _unfold(true; f);
      def recurse(f; c): _unfold(true; f | select(c));
      def repeat(f): _unfold(true; f);
      def while(c; f): select(c) | _unfold(true; f | select(c));
      def until(c; f): _unfold(c; select(c | not) | f);
      def paths: paths(true);
      def values: select(. != null);
      def scalars: select(type | . != "array" and . != "object");
      def iterables: select(type | . == "array" or . == "object");
      def add: _concatenated // reduce .[] as $x (null; . + $x);
      def add(g): [g] | add;
      def _flat($depth): .[] | if type == "array" and $depth != 0 then _flat($depth - 1) else . end;
      def _flatten($depth): [_flat($depth)];
      def join($gap): map(if type == "number" then tostring else . end) | _join($gap);
      def from_entries: map({
          key: (first(.key, .k, .name, .Name, .K, .Key | values) // null | tostring),
          value: (if has("value") then .value elif has("v") then .v else .Value end)})
        | _from_entries;
      def map_values(f):
        if type == "array" then map(limit(1; f))
        else [to_entries[] | {key, value: (.value | limit(1; f))}] | _from_entries end;
      def walk(f): def inside: (if type == "object" then map_values(inside)
        elif type == "array" then map(inside) else . end) | f; inside;
      def _update(places; f):
        reduce path(places) as $p ({kept: ., gone: []};
          [limit(1; .kept | getpath($p) | f)] as $new
          | if $new == [] then {kept, gone: (.gone + [$p])}
            else {kept: (.kept | setpath($p; $new[0])), gone} end)
        | .gone as $gone | .kept | if $gone == [] then . else delpaths($gone) end;
      def tostream: def events($p):
          if (type == "array" or type == "object") and length > 0
          then (keys_unsorted[] as $k | .[$k] | events($p + [$k])), [$p + [keys_unsorted[-1]]]
          else [$p, .] end;
        events([]);
      def fromstream(g): foreach g as $e ({whole: true};
        (if .whole then null else .value end) as $before
        | if ($e | length) == 2
          then {value: ($before | setpath($e[0]; $e[1])), whole: ($e[0] == [])}
          else {value: $before, whole: (($e[0] | length) == 1)} end;
        select(.whole) | .value);
      def abs: if . < 0 then -. else . end;
      def fabs: abs;
      def trunc: if . < 0 then ceil else floor end;
      def round: if . < 0 then -(-. | _round) else _round end;
      def ltrim: sub("\\\\A\\\\s+"; "");
      def rtrim: sub("\\\\s+\\\\z"; "");
      def trim: ltrim | rtrim;
      def toarray: if type == "array" then . else [.] end;
      def todate: todateiso8601;
      def fromdate: fromdateiso8601;
      def debug: .;
      .""";

  /** Holds every function. It never changes, and has no loader of modules. */
  static final Scope SCOPE = load();

  /** Ends the outputs of one call of {@code limit}. No filter can catch it. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Enough() {
      super(null, null, false, false);
    }
  }

  private record Found(JsonNode value, Path path) {}

  /** A function of its input alone. */
  @FunctionalInterface
  private interface Plain {
    JsonNode apply(JsonNode in) throws JsonQueryException;
  }

  private JqBuiltins() {}

  private static Scope load() {
    Scope scope = Scope.newEmptyScope();
    Map<String, Function> library =
        BuiltinFunctionLoader.getInstance().listFunctions(Versions.JQ_1_7, scope);
    library.keySet().removeAll(Set.of("env/0", "debug_scope/0"));
    library.forEach(scope::addFunction);
    for (String name : List.of("join/1", "from_entries/0", "round/0")) {
      scope.addFunction("_" + name, library.get(name));
    }
    for (int count = 1; count <= 3; count++) {
      Function range = scope.getFunction("range", count);
      scope.addFunction(
          "range",
          count,
          (inner, args, in, path, output, version) ->
              range.apply(inner, args, in, path, JqCompiler.interruptible(output), version));
    }
    scope.addFunction(
        "limit/2",
        (inner, args, in, path, output, version) ->
            args.get(0)
                .apply(
                    inner,
                    in,
                    most ->
                        limit(most.asDouble(), args.get(1), inner, new Found(in, path), output)));
    scope.addFunction(
        "_unfold/2",
        (inner, args, in, path, output, version) ->
            unfold(args.get(0), args.get(1), inner, new Found(in, path), output));
    addPlain(scope, "_concatenated", JqBuiltins::concatenated);
    addPlain(scope, "tojson", in -> new TextNode(JqValues.json(in)));
    addPlain(scope, "tostring", in -> in.isTextual() ? in : new TextNode(JqValues.json(in)));
    addPlain(scope, "tonumber", JqValues::number);
    addPlain(scope, "implode", JqValues::implode);
    addPlain(scope, "ascii_downcase", in -> JqValues.shifted(in, 'A', 'a'));
    addPlain(scope, "ascii_upcase", in -> JqValues.shifted(in, 'a', 'A'));
    addPlain(
        scope, "@csv", in -> JqValues.row(in, ",", text -> '"' + text.replace("\"", "\"\"") + '"'));
    addPlain(
        scope,
        "@tsv",
        in ->
            JqValues.row(
                in,
                "\t",
                text ->
                    text.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n")));
    JqTimes.addTo(scope);
    try {
      new JqCompiler(DEFINITIONS).compile().apply(scope, NullNode.getInstance(), any -> {});
    } catch (JsonQueryException e) {
      throw new IllegalStateException(e);
    }
    return scope;
  }

  private static void addPlain(Scope scope, String name, Plain function) {
    scope.addFunction(
        name, 0, (inner, args, in, path, output, version) -> output.emit(function.apply(in), null));
  }

  private static void limit(
      double most, Expression generator, Scope scope, Found in, PathOutput output)
      throws JsonQueryException {
    Enough enough = new Enough();
    long[] count = {0};
    PathOutput counted =
        (value, path) -> {
          output.emit(value, path);
          if (most > 0 && ++count[0] >= most) {
            throw enough;
          }
        };
    try {
      if (most != 0) {
        generator.apply(scope, in.value, in.path, counted, false);
      }
    } catch (Enough e) {
      if (e != enough) {
        throw e;
      }
    }
  }

  /**
   * Visits a value and, depth first, what a step makes of each, and gives those that pass a test.
   * It takes no stack, so a loop may be of any length.
   */
  private static void unfold(
      Expression test, Expression step, Scope scope, Found start, PathOutput output)
      throws JsonQueryException {
    List<Found> waiting = new ArrayList<>(List.of(start));
    while (!waiting.isEmpty()) {
      Parallel.checkInterrupt();
      Found next = waiting.remove(waiting.size() - 1);
      test.apply(
          scope,
          next.value,
          passed -> {
            if (JsonNodeUtils.asBoolean(passed)) {
              output.emit(next.value, next.path);
            }
          });
      int before = waiting.size();
      step.apply(
          scope,
          next.value,
          next.path,
          (value, path) -> waiting.add(new Found(value, path)),
          false);
      Collections.reverse(waiting.subList(before, waiting.size()));
    }
  }

  private static Stream<JsonNode> stream(JsonNode parts) {
    return StreamSupport.stream(parts.spliterator(), false);
  }

  /** Adds up strings or arrays without copying each sum, and gives null for anything else. */
  private static JsonNode concatenated(JsonNode parts) {
    if (!parts.isEmpty() && stream(parts).allMatch(JsonNode::isTextual)) {
      return new TextNode(stream(parts).map(JsonNode::asText).collect(Collectors.joining()));
    }
    if (parts.isEmpty() || !stream(parts).allMatch(JsonNode::isArray)) {
      return NullNode.getInstance();
    }
    ArrayNode all = JsonNodeFactory.instance.arrayNode();
    parts.forEach(part -> all.addAll((ArrayNode) part));
    return all;
  }
}
