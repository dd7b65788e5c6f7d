package quire.sql.internal.jdbc;

import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.vector.Constant;
import quire.sql.internal.bind.TypeNames;
import quire.sql.internal.session.Commands;
import quire.sql.internal.session.SqlSession;

/** A {@link SqlSession} as a connection. */
public abstract class QuireConnection extends Partial implements Connection {
  private final String url;
  private final SqlSession session;
  private final Set<QuireStatement> statements = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  QuireConnection(String url, SqlSession session) {
    this.url = url;
    this.session = session;
  }

  SqlSession session() throws SQLException {
    if (closed) {
      throw Errors.of(Errors.NO_CONNECTION, "The connection is closed");
    }
    return session;
  }

  void forget(QuireStatement statement) {
    statements.remove(statement);
  }

  private <T extends QuireStatement> T remember(T statement) throws SQLException {
    session();
    statements.add(statement);
    return statement;
  }

  private static void requirePlain(int type, int concurrency) throws SQLException {
    if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
      throw Errors.unsupported("a result that can be scrolled or updated");
    }
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    try {
      DataType type = DataType.list(TypeNames.parse(typeName));
      Object list = new Constant(type, JavaValues.fromJdbc(elements, null)).value();
      return (Array) Objects.requireNonNull(QuireArray.of(type, list));
    } catch (QuireException e) {
      throw Errors.of(Errors.BAD_ARGUMENT, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Statement createStatement() throws SQLException {
    return remember(create(QuireStatement.class, this));
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    requirePlain(type, concurrency);
    return createStatement();
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return createStatement(type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    session();
    return remember(
        create(QuirePreparedStatement.class, this, new Watch(0).run(() -> Commands.parse(sql))));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    QuireStatement.requireNoKeys(generatedKeys);
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    requirePlain(type, concurrency);
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public String nativeSQL(String sql) {
    return sql;
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    session();
    return create(QuireMetaData.class, this, url);
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    session().setAutoCommit(on);
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return session().isAutoCommit();
  }

  @Override
  public void commit() throws SQLException {
    transaction().commit();
  }

  @Override
  public void rollback() throws SQLException {
    transaction().rollback();
  }

  private SqlSession transaction() throws SQLException {
    if (!session().inTransaction()) {
      throw Errors.of("25000", "There is no transaction: auto-commit is on");
    }
    return session;
  }

  @Override
  public void setReadOnly(boolean on) throws SQLException {
    session().setReadOnly(on);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return session().isReadOnly();
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    if (level != TRANSACTION_READ_COMMITTED && level != TRANSACTION_READ_UNCOMMITTED) {
      throw Errors.unsupported("an isolation level above READ COMMITTED");
    }
  }

  @Override
  public int getTransactionIsolation() {
    return TRANSACTION_READ_COMMITTED;
  }

  @Override
  public int getHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public @Nullable String getCatalog() {
    return null;
  }

  @Override
  public @Nullable String getSchema() {
    return null;
  }

  // JDBC asks a driver that has no catalogs or schemas to ignore these.

  @Override
  public void setCatalog(String catalog) {}

  @Override
  public void setSchema(String schema) {}

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public Map<String, Class<?>> getTypeMap() {
    return new HashMap<>();
  }

  @Override
  public Properties getClientInfo() {
    return new Properties();
  }

  @Override
  public @Nullable String getClientInfo(String name) {
    return null;
  }

  // There is no server to tell, and no network to wait for.

  @Override
  public void setClientInfo(String name, String value) {}

  @Override
  public void setClientInfo(Properties properties) {}

  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) {}

  @Override
  public int getNetworkTimeout() {
    return 0;
  }

  @Override
  public boolean isValid(int timeout) {
    return !closed;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void abort(Executor executor) {
    close();
  }

  @Override
  public void close() {
    closed = true;
    statements.forEach(QuireStatement::close);
    session.clear();
  }
}
