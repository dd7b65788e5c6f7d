package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.UniqueNames;

/**
 * Reads objects into scratch, a {@link SpanRows} to a task. Each starts from the types that those
 * before it have shown, and is read a second time only if a later value changes one of them.
 */
public final class JsonReader {
  private final Document document;
  private final Map<String, DataType> declared;
  private final Member root;

  public JsonReader(Document document, Map<String, DataType> declared, boolean nested) {
    this.document = document;
    this.declared = declared;
    root = new Member(declared, nested);
  }

  /** Reads the objects at a path. */
  public Table readAt(String path) {
    return load(new ObjectRows(path));
  }

  /**
   * Reads a table in one of pandas' orientations, or by default as the file is plainly laid out.
   */
  public Table read(@Nullable String orientation) {
    if ("records".equals(orientation)
        || (orientation == null && document.syntax() != Syntax.ARRAY)) {
      return readAt("");
    }
    FirstValue shape = document.pass(document.whole(), FirstValue::new);
    String chosen = Objects.requireNonNullElse(orientation, shape.orientation());
    Table table = load(document.pass(document.whole(), in -> shape.rows(chosen, in)));
    return withLabels(table, chosen.equals("table") ? "index" : Rows.LABELS);
  }

  /** Leaves out labels that only count the rows, and names others as pandas would. */
  private static Table withLabels(Table table, String labels) {
    if (!table.schema().contains(labels)) {
      return table;
    }
    Table others = table.drop(labels);
    Iterator<?> values = table.column(labels).iterator();
    if (LongStream.range(0, table.size())
        .allMatch(row -> Long.valueOf(row).equals(values.next()))) {
      return others;
    }
    List<Named> columns = new ArrayList<>(Named.all(others));
    columns.add(
        0, Named.in(table, labels).as(others.schema().contains("index") ? "level_0" : "index"));
    return Named.table(columns, table.extent());
  }

  static JsonParseException fault(JsonParser in, String reason) {
    return new JsonParseException(in, reason, in.currentTokenLocation());
  }

  private Table load(Rows layout) {
    List<Document.Span> spans = layout.isDivisible() ? document.spans() : List.of(document.whole());
    try (Store store = new Store()) {
      List<SpanRows> first = new ArrayList<>();
      Parallel.<SpanRows>ordered(
          "reading",
          spans.size(),
          2 * Caller.threads(),
          () -> task -> new SpanRows(document, spans.get(task), root, store, false).read(layout),
          span -> first.add(absorb(span)));
      root.settle();
      Map<String, Member> columns = new LinkedHashMap<>();
      findColumns(root, new UniqueNames(), columns);
      List<SpanRows> all =
          Parallel.map("reading", first.size(), i -> confirmed(first.get(i), layout, store));
      return Pieces.join(
          Pieces.divide(all, span -> span.rows).stream()
              .map(some -> table(columns, new Assembly(root, some)))
              .toList());
    }
  }

  private SpanRows absorb(SpanRows span) {
    synchronized (root) {
      root.absorb(span.root);
    }
    if (root.members.size() > SpanRows.MOST_COLUMNS) {
      throw new QuireException(
          "Cannot read %s: the rows have more than %s different keys"
              .formatted(document.bytes().name(), SpanRows.MOST_COLUMNS));
    }
    return span;
  }

  private void findColumns(Member struct, UniqueNames names, Map<String, Member> into) {
    for (Member member : struct.members.values()) {
      if (member.form == Member.Form.STRUCT && !member.isNested()) {
        findColumns(member, names, into);
      } else {
        String name = names.claim(member.name());
        member.declare(declared.get(name));
        into.put(name, member);
      }
    }
  }

  /** Returns a span whose values have their final types, reading it again if need be. */
  private SpanRows confirmed(SpanRows first, Rows layout, Store store) {
    if (!first.spoiled && root.agreesWith(first.root)) {
      return first;
    }
    SpanRows second = new SpanRows(document, first.span, root, store, true).read(layout);
    if (second.spoiled || second.rows != first.rows || !root.agreesWith(second.root)) {
      throw new QuireException(document.bytes().name() + " changed while it was being read");
    }
    return second;
  }

  private Table table(Map<String, Member> found, Assembly values) {
    List<Named> columns = new ArrayList<>();
    found.forEach((name, member) -> columns.add(named(name, values.column(member))));
    declared.forEach(
        (name, type) -> {
          if (!found.containsKey(name) && !(root.isNested() && root.has(name))) {
            if (values.rows() > 0) {
              throw Names.unknown("column", name, found.keySet());
            }
            columns.add(named(name, new Constant(type, null)));
          }
        });
    return Named.table(columns, Extent.of(values.rows()));
  }

  private static Named named(String name, Vector values) {
    return new Named(Field.of(name, values.type()), values);
  }
}
