package quire.sql.internal.jdbc;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.sql.internal.session.Command;
import quire.sql.internal.session.SqlSession;

/** A command that is parsed once. Its parameters reach the plan as values, never as text. */
public abstract class QuirePreparedStatement extends QuireStatement implements PreparedStatement {
  private static final Object UNSET = new Object();

  private final Command command;
  private final List<@Nullable Object> values;

  QuirePreparedStatement(QuireConnection connection, Command command) {
    super(connection);
    this.command = command;
    values = new ArrayList<>(Collections.nCopies(command.parameters(), UNSET));
  }

  @Override
  Supplier<Command> command(String sql) throws SQLException {
    throw Errors.of(Errors.OUT_OF_TURN, "A prepared statement runs only its own SQL");
  }

  private List<@Nullable Object> values() throws SQLException {
    if (values.contains(UNSET)) {
      throw Errors.of("07001", "Parameter " + (values.indexOf(UNSET) + 1) + " has no value");
    }
    return new ArrayList<>(values);
  }

  private void set(int index, @Nullable Object value) throws SQLException {
    session();
    values.set(Errors.position("parameter", index, values.size()), value);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(() -> command, values());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(() -> command, values());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(() -> command, values());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    addStep(() -> command, values());
  }

  @Override
  public void clearParameters() {
    Collections.fill(values, UNSET);
  }

  /** Describes the result, taking each parameter that has no value yet for null. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    SqlSession session = session();
    List<@Nullable Object> known = new ArrayList<>(values);
    known.replaceAll(value -> UNSET.equals(value) ? null : value);
    return new Watch(getQueryTimeout())
        .run(() -> command.describe(session, known))
        .map(rows -> create(ResultColumns.class, rows.fields()))
        .orElse(null);
  }

  @Override
  public ParameterMetaData getParameterMetaData() {
    return create(Parameters.class, values.size());
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    set(index, JavaValues.fromJdbc(value, null));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type) throws SQLException {
    set(index, JavaValues.fromJdbcAs(value, type));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type, int scale)
      throws SQLException {
    Object converted = JavaValues.fromJdbcAs(value, type);
    set(
        index,
        converted instanceof BigDecimal number
            ? number.setScale(scale, RoundingMode.HALF_UP)
            : converted);
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, type.getVendorTypeNumber());
  }

  @Override
  public void setNull(int index, int type) throws SQLException {
    set(index, null);
  }

  @Override
  public void setNull(int index, int type, String typeName) throws SQLException {
    set(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    set(index, JavaValues.fromJdbc(value, calendar));
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    set(index, JavaValues.fromJdbc(value, calendar));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    set(index, JavaValues.fromJdbc(value, calendar));
  }

  /** The parameters, each of which takes its type from its value. */
  public abstract static class Parameters extends Partial implements ParameterMetaData {
    private final int count;

    Parameters(Integer count) {
      this.count = count;
    }

    @Override
    public int getParameterCount() {
      return count;
    }

    @Override
    public int getParameterMode(int index) {
      return parameterModeIn;
    }

    @Override
    public int isNullable(int index) {
      return parameterNullable;
    }

    @Override
    public int getParameterType(int index) {
      return JDBCType.OTHER.getVendorTypeNumber();
    }

    @Override
    public String getParameterTypeName(int index) {
      return "ANY";
    }

    @Override
    public String getParameterClassName(int index) {
      return Object.class.getName();
    }
  }
}
