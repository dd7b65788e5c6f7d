package quire.dsl;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Texts;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Table;

/** Checks that no two rows of a frame have the same key. */
final class Keys {
  private Keys() {}

  /** Returns the same rows, which pass a check before any of them is read. */
  static Frame checked(Frame rows, Runnable check) {
    Table table = rows.table();
    Supplier<Table> passed =
        () -> {
          check.run();
          return table;
        };
    Extent checked = Deferred.table(Schema.of(), passed, table.extent().mayBeLarge()).extent();
    return rows.derived("unique", new Table(table.schema(), table.vectors(), checked), rows.term);
  }

  /**
   * Throws if a key repeats. Here null is a key like any other.
   *
   * @param message is given the first such key, as in {@code id = 7 (3 rows)}
   */
  static void requireUnique(Frame rows, List<String> keys, UnaryOperator<String> message) {
    String times = Updates.unused(rows.schema(), "times");
    Frame repeated =
        rows.groupBy(keys.toArray(String[]::new)).agg(count().as(times)).filter(col(times).gt(1));
    if (!repeated.isEmpty()) {
      Row first = repeated.select(keys).get(0);
      throw new QuireException(
          message.apply(
              "%s = %s (%s rows)"
                  .formatted(
                      String.join(", ", keys),
                      String.join(", ", first.values().map(Texts::of)),
                      repeated.get(0).getLong(times))));
    }
  }

  /** Returns the names of a key, which must be some columns of a frame. */
  static List<String> of(Frame rows, String verb, String... names) {
    if (names.length == 0) {
      throw new QuireException(verb + " needs at least one key column");
    }
    return rows.select(names).schema().names();
  }
}
