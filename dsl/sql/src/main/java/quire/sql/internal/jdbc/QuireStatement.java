package quire.sql.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.runtime.Parallel;
import quire.sql.internal.session.Command;
import quire.sql.internal.session.Commands;
import quire.sql.internal.session.Outcome;
import quire.sql.internal.session.Refusal;
import quire.sql.internal.session.SqlSession;

/**
 * Runs commands, one at a time. Only {@link #cancel} and {@link #close} may come from another
 * thread.
 */
public abstract class QuireStatement extends Partial implements Statement {
  /** One entry of a batch. */
  interface Step {
    long run(SqlSession session);
  }

  private final QuireConnection connection;
  private final List<Step> batch = new ArrayList<>();
  private volatile Watch watch = new Watch(0);
  private volatile @Nullable QuireResultSet result;
  private volatile boolean closed;
  private long count = -1;
  private long maxRows;
  private int timeout;
  private int fetchSize;
  private boolean closeOnCompletion;
  private boolean poolable;

  QuireStatement(QuireConnection connection) {
    this.connection = connection;
  }

  /** Returns the session, if this statement is open. */
  SqlSession session() throws SQLException {
    SqlSession session = connection.session();
    if (closed) {
      throw Errors.of(Errors.OUT_OF_TURN, "The statement is closed");
    }
    return session;
  }

  private SqlSession start() throws SQLException {
    SqlSession session = session();
    discard();
    watch = new Watch(timeout);
    return session;
  }

  private void discard() {
    QuireResultSet old = result;
    result = null;
    count = -1;
    if (old != null) {
      old.close();
    }
  }

  /** Runs a command, and returns whether it gave rows. */
  boolean run(Supplier<Command> command, List<@Nullable Object> values) throws SQLException {
    SqlSession session = start();
    Outcome outcome = watch.run(() -> command.get().run(session, values));
    if (outcome instanceof Outcome.Rows rows) {
      long most = maxRows == 0 ? Long.MAX_VALUE : maxRows;
      result = QuireResultSet.of(this, watch.run(() -> new ResultPages(rows, most)), watch);
      return true;
    }
    count = ((Outcome.Count) outcome).rows();
    return false;
  }

  ResultSet query(Supplier<Command> command, List<@Nullable Object> values) throws SQLException {
    run(() -> expect(command.get(), true), values);
    return requireNonNull(result);
  }

  long update(Supplier<Command> command, List<@Nullable Object> values) throws SQLException {
    run(() -> expect(command.get(), false), values);
    return count;
  }

  /** The statement has taken effect, so a count that is too large is unknown, and no error. */
  static int narrow(long rows) {
    return rows > Integer.MAX_VALUE ? SUCCESS_NO_INFO : (int) rows;
  }

  private static Command expect(Command command, boolean rows) {
    if (command.givesRows() != rows) {
      throw rows
          ? new Refusal(
              "07005", "This statement gives no rows; run it with execute or executeUpdate")
          : new Refusal("07003", "This statement gives rows; run it with execute or executeQuery");
    }
    return command;
  }

  void addStep(Supplier<Command> command, List<@Nullable Object> values) throws SQLException {
    session();
    batch.add(
        session -> ((Outcome.Count) expect(command.get(), false).run(session, values)).rows());
  }

  /** Returns the command of some text. */
  Supplier<Command> command(String sql) throws SQLException {
    return () -> Commands.parse(sql);
  }

  /** Tells that the caller has closed a result. */
  void completed(QuireResultSet done) {
    if (closeOnCompletion && done == result) {
      close();
    }
  }

  static void requireNoKeys(int generatedKeys) throws SQLException {
    if (generatedKeys != NO_GENERATED_KEYS) {
      throw Errors.unsupported("generated keys");
    }
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(command(sql), List.of());
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(command(sql), List.of());
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return update(command(sql), List.of());
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return narrow(executeLargeUpdate(sql));
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    requireNoKeys(generatedKeys);
    return execute(sql);
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    requireNoKeys(generatedKeys);
    return executeUpdate(sql);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addStep(command(sql), List.of());
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return LongStream.of(executeLargeBatch()).mapToInt(QuireStatement::narrow).toArray();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    SqlSession session = start();
    LongStream.Builder counts = LongStream.builder();
    try {
      return watch.run(
          () -> {
            for (Step step : batch) {
              Parallel.checkInterrupt();
              counts.add(step.run(session));
            }
            return counts.build().toArray();
          });
    } catch (SQLTimeoutException e) {
      throw e;
    } catch (SQLException e) {
      throw new BatchUpdateException(
          e.getMessage(), e.getSQLState(), 0, counts.build().toArray(), e);
    } finally {
      batch.clear();
    }
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    session();
    return result;
  }

  @Override
  public long getLargeUpdateCount() {
    return count;
  }

  @Override
  public int getUpdateCount() {
    return narrow(count);
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    session();
    discard();
    return false;
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (current == KEEP_CURRENT_RESULT) {
      throw Errors.unsupported("several open results of one statement");
    }
    return getMoreResults();
  }

  @Override
  public void cancel() {
    watch.cancel();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      cancel();
      discard();
      connection.forget(this);
    }
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void closeOnCompletion() {
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closeOnCompletion;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    timeout = (int) natural("A timeout", seconds);
  }

  @Override
  public int getQueryTimeout() {
    return timeout;
  }

  @Override
  public void setLargeMaxRows(long most) throws SQLException {
    maxRows = natural("A number of rows", most);
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  @Override
  public void setMaxRows(int most) throws SQLException {
    setLargeMaxRows(most);
  }

  @Override
  public int getMaxRows() {
    return (int) Math.min(maxRows, Integer.MAX_VALUE);
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    fetchSize = (int) natural("A fetch size", rows);
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  private long natural(String what, long value) throws SQLException {
    session();
    if (value < 0) {
      throw Errors.of(Errors.BAD_ARGUMENT, what + " cannot be negative: " + value);
    }
    return value;
  }

  @Override
  public int getMaxFieldSize() {
    return 0;
  }

  // The direction is a hint, and an escape such as {d '2024-01-31'} is the parser's to take or
  // refuse.

  @Override
  public void setFetchDirection(int direction) {}

  @Override
  public void setEscapeProcessing(boolean on) {}

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public int getResultSetType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setPoolable(boolean on) {
    poolable = on;
  }

  @Override
  public boolean isPoolable() {
    return poolable;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}
}
