package quire.jupyter;

import java.util.Base64;
import java.util.List;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.Frames;
import quire.dsl.internal.render.Render;
import quire.plot.Chart;
import quire.shell.internal.Session;
import quire.sql.internal.session.Reports;

/** Turns values into what Jupyter shows: a table, a picture or text. */
final class Displays {
  private static final int ROWS = 20;
  private static final int COLUMNS = 50;
  private static final int LONGEST_TEXT = 100_000;

  private Displays() {}

  static DisplayData of(@Nullable Object value) {
    if (value instanceof Cursor cursor && !cursor.schema().equals(Reports.PLAN)) {
      return table(Frame.of(cursor));
    }
    if (value instanceof Column column) {
      return table(Frame.of(column));
    }
    if (value instanceof Chart chart) {
      DisplayData picture = new DisplayData(chart.toString());
      picture.putData("image/png", Base64.getEncoder().encodeToString(chart.toPng()));
      return picture;
    }
    String text = Session.text(value);
    return new DisplayData(
        text.length() <= LONGEST_TEXT
            ? text
            : text.substring(0, LONGEST_TEXT) + "...\n" + Render.count(text.length(), "character"));
  }

  /** Shows the first rows. Their limit is planned with the frame, and the rest are not counted. */
  private static DisplayData table(Frame frame) {
    List<String> names = frame.schema().names();
    Frame narrow =
        names.size() <= COLUMNS
            ? frame
            : frame.select(names.subList(0, COLUMNS).toArray(String[]::new));
    Table start = Table.of(narrow.head(ROWS + 1));
    long size = start.size() <= ROWS ? start.size() : knownSize(frame);
    String caption =
        (size == Query.UNKNOWN
                ? "The first " + ROWS + " of more rows"
                : (size > ROWS ? "The first " + ROWS + " of " : "") + Render.count(size, "row"))
            + (names.size() > COLUMNS ? ", the first " + COLUMNS + " of " : ", ")
            + Render.count(names.size(), "column");
    Table shown = Table.of(Frame.of(start.head(ROWS)).materialize());
    DisplayData table = new DisplayData(Render.excerpt(shown, caption));
    // The classes keep text between two dollar signs from being typeset as a formula.
    table.putHTML(
        "<div class=\"tex2jax_ignore mathjax_ignore\" style=\"overflow-x:auto\">\n"
            + Render.htmlExcerpt(shown, caption)
            + "\n</div>");
    return table;
  }

  private static long knownSize(Frame frame) {
    Query query = Frames.query(frame);
    return query.hasRun() && Table.of(frame).extent().isKnown()
        ? frame.rowCount()
        : query.knownSize();
  }
}
