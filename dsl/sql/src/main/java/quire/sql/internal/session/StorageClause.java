package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import quire.core.Schema;
import quire.io.db.internal.Editor;
import quire.io.db.internal.Scheme;
import quire.sql.internal.parse.Word;

/** The PARTITION BY, SORTED BY and CLUSTER BY of a table in a database. */
record StorageClause(
    Scheme.Kind kind, List<Name> column, long size, List<Name> sort, List<Name> cluster) {
  /** The partitioning of a table that names none. */
  static final Scheme COUNTED = new Scheme(Scheme.Kind.ROWS, "", 1 << 22, List.of());

  private static final StorageClause NONE =
      new StorageClause(COUNTED.kind(), List.of(), COUNTED.size(), List.of(), List.of());
  private static final Map<String, Scheme.Kind> FUNCTIONS =
      Map.of(
          "day",
          Scheme.Kind.DAY,
          "month",
          Scheme.Kind.MONTH,
          "range",
          Scheme.Kind.WIDTH,
          "rows",
          Scheme.Kind.ROWS);

  static StorageClause parse(Words words) {
    StorageClause by = NONE;
    if (words.take("partition", "by") || words.take("partitioned", "by")) {
      boolean bracket = words.take("(");
      by =
          words.peek(0).isIn(FUNCTIONS.keySet()) && words.peek(1).is("(")
              ? function(words)
              : new StorageClause(
                  Scheme.Kind.VALUE, List.of(words.name()), 0, List.of(), List.of());
      if (bracket) {
        words.expect(")");
      }
    }
    List<Name> sort =
        words.take("sorted", "by") || words.take("order", "by") ? words.names() : List.of();
    List<Name> cluster =
        words.take("cluster", "by") || words.take("clustered", "by") ? words.names() : List.of();
    return new StorageClause(by.kind, by.column, by.size, sort, cluster);
  }

  private static StorageClause function(Words words) {
    Scheme.Kind kind = requireNonNull(FUNCTIONS.get(words.name().value().toLowerCase(Locale.ROOT)));
    words.expect("(");
    List<Name> column = kind == Scheme.Kind.ROWS ? List.of() : List.of(words.name());
    long size = 0;
    if (kind == Scheme.Kind.WIDTH || kind == Scheme.Kind.ROWS) {
      if (kind == Scheme.Kind.WIDTH) {
        words.expect(",");
      }
      if (!words
          .peek(0)
          .text()
          .matches(kind == Scheme.Kind.ROWS ? "[1-9]\\d{0,8}" : "[1-9]\\d{0,17}")) {
        throw words.expected("a whole number above 0");
      }
      size = Long.parseLong(words.next("a number", Word.Kind.NUMBER).text());
    }
    words.expect(")");
    return new StorageClause(kind, column, size, List.of(), List.of());
  }

  boolean isGiven() {
    return !equals(NONE);
  }

  void create(Editor editor, String name, Schema schema) {
    Scheme scheme =
        new Scheme(kind, String.join("", Name.among(column, schema.names())), size, List.of());
    editor.create(
        name,
        schema,
        scheme,
        Name.among(sort, schema.names()),
        Name.among(cluster, schema.names()));
  }
}
