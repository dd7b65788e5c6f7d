package quire.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.dsl.Frame;
import quire.sql.internal.bind.Binder;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.session.SqlSession;

/**
 * Queries frames and files in SQL, in the dialect of DuckDB.
 *
 * <pre>{@code
 * Frame top = Sql.query("select store, sum(qty) as qty from 'sales.parquet' group by all");
 * Frame big = Sql.with("sales", sales).query("select * from sales where qty > ?", 3);
 * }</pre>
 *
 * <p>A result is lazy like any frame, and verbs that follow are planned together with the query.
 */
public final class Sql {
  private Sql() {}

  /** As {@link Named#query}, with files as the only tables. */
  public static Frame query(String sql, @Nullable Object... parameters) {
    return new Named(List.of()).query(sql, parameters);
  }

  /** Gives a frame a name that queries can use, in any letter case. */
  public static Named with(String name, Cursor frame) {
    return new Named(List.of()).with(name, frame);
  }

  /** Some frames by their names. It is immutable, and may be shared among threads. */
  public static final class Named {
    private final List<Map.Entry<String, Frame>> frames;

    private Named(List<Map.Entry<String, Frame>> frames) {
      this.frames = frames;
    }

    /** Returns these frames and one more, which hides any other of the same name. */
    public Named with(String name, Cursor frame) {
      List<Map.Entry<String, Frame>> more = new ArrayList<>(frames);
      more.add(Map.entry(name, Frame.of(frame)));
      return new Named(more);
    }

    /**
     * Returns the result of one query. Columns of the same name get _1, _2 and so on.
     *
     * @param parameters a value for each {@code ?}, which is never read as SQL
     * @throws quire.core.QuireException with the line and column, if the text is not such a query
     */
    public Frame query(String sql, @Nullable Object... parameters) {
      Parsed parsed = new Parsed(SqlText.of(sql));
      if (!(parsed.statement() instanceof Select select)) {
        throw parsed.error(
            SqlError.Kind.UNSUPPORTED,
            null,
            "This is not a query; run other statements on a connection to jdbc:quire:");
      }
      List<@Nullable Object> values =
          parameters == null ? Collections.singletonList(null) : Arrays.asList(parameters);
      if (values.size() != parsed.parameters()) {
        throw parsed.error(
            SqlError.Kind.INVALID,
            null,
            "The query has %s parameters, but %s values are given"
                .formatted(parsed.parameters(), values.size()));
      }
      SqlSession session = SqlSession.local(null);
      frames.forEach(frame -> session.name(frame.getKey(), frame.getValue()));
      return new Binder(parsed, session.tables(), values).query(select).frame();
    }
  }
}
