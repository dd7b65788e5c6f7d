package quire.io.internal.csv;

import java.util.List;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Table;

/** Collects the records that a lenient read leaves out. */
final class BadLines {
  private static final Schema SCHEMA =
      Schema.of(
          Field.of("file", DataType.STRING),
          Field.of("line", DataType.LONG),
          Field.of("reason", DataType.STRING),
          Field.of("text", DataType.STRING));

  private final List<ColumnBuilder> builders;
  private long count;

  BadLines(Store store) {
    builders = SCHEMA.types().stream().map(type -> new ColumnBuilder(type, store)).toList();
  }

  void add(Input input, Block.Problem problem) {
    String text = input.source().text(problem.from(), problem.to()).replaceFirst("\r?\n?\\z", "");
    List<Object> values =
        List.of(input.source().name, input.line(problem.from()), problem.reason(), text);
    for (int i = 0; i < values.size(); i++) {
      builders.get(i).add(SCHEMA.get(i), values.get(i));
    }
    count++;
  }

  Table table() {
    return new Table(
        SCHEMA, builders.stream().map(ColumnBuilder::build).toList(), Layout.checkRows(count));
  }
}
