package quire.dsl;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.exec.Executor;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/**
 * What every verb of a {@link Frame} builds on: its plan, and its text as written. The verbs stand
 * by kind in the layers between this one and {@code Frame}, as those of {@link Expr} do.
 *
 * <p>Each layer is a public member of an interface that is not public. So no program can name it,
 * but JShell, which completes only the methods of public classes, offers its verbs.
 */
interface FrameBase {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract class Layer implements Cursor {
    final Query query;
    final Term term;

    Layer(Query query, Term term) {
      this.query = query;
      this.term = term;
    }

    abstract Frame self();

    @Override
    public Schema schema() {
      return query.heading().schema();
    }

    static int checkCount(int count) {
      if (count < 0) {
        throw new QuireException("A number of rows cannot be negative: " + count);
      }
      return count;
    }

    /** Returns the rows to read. Frames that are made from this one will start from them. */
    Table table() {
      return table(query);
    }

    static Table table(Query query) {
      query.markRead();
      return Executor.table(query);
    }

    /**
     * Returns the frame of a table that a verb, which the optimiser has no rules for, made of this
     * one's.
     */
    Frame derived(String verb, Table result, Term text) {
      return new Frame(
          Query.of(
              Character.toUpperCase(verb.charAt(0)) + verb.substring(1), result, List.of(query)),
          text);
    }

    Frame next(Table result, String verb, @Nullable Object... arguments) {
      return derived(verb, result, term.step(verb, arguments));
    }

    Frame next(Query result, String verb, @Nullable Object... arguments) {
      return new Frame(result, term.step(verb, arguments));
    }

    Query project(Function<Projection, List<Output>> columns) {
      Projection projection = new Projection(query);
      return projection.select(columns.apply(projection));
    }

    List<Output> columnsOrAll(String... names) {
      return names.length == 0
          ? query.heading().columns()
          : Stream.of(names).map(query.heading()::column).toList();
    }
  }
}
