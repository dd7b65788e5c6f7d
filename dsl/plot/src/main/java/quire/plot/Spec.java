package quire.plot;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.dsl.Frame;

/**
 * What a chart shows.
 *
 * @param key the column that divides the rows into series, or a heat map into rows
 */
record Spec(
    Spec.Kind kind,
    Frame data,
    String x,
    List<String> values,
    @Nullable String key,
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

  DataType type(String column) {
    return data.schema().field(column).type();
  }
}
