package quire.plot;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;

/**
 * What a chart shows.
 *
 * @param key the column that divides the rows into series, or a heat map into rows
 * @param facet the column that divides the rows into panels
 */
record Spec(
    Spec.Kind kind,
    Frame data,
    String x,
    List<String> values,
    @Nullable String key,
    @Nullable String facet,
    String title,
    int width,
    int height,
    int bins) {
  enum Kind {
    LINE,
    SCATTER,
    BAR,
    HISTOGRAM,
    HEAT_MAP
  }

  /** Returns this with only the columns that it draws, and one plan for all reads of them. */
  Spec narrowed() {
    String[] used =
        Stream.concat(Stream.of(x, key, facet).filter(Objects::nonNull), values.stream())
            .distinct()
            .toArray(String[]::new);
    Frame narrow = Frame.of(Table.of(data.select(used)));
    return new Spec(kind, narrow, x, values, key, facet, title, width, height, bins);
  }

  DataType type(String column) {
    return data.schema().field(column).type();
  }
}
