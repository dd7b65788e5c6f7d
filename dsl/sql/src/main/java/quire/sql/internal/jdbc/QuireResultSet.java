package quire.sql.internal.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Values;

/** A result that is read once, from the first row to the last. */
public abstract class QuireResultSet extends ByLabel {
  private final @Nullable QuireStatement statement;
  private final List<Field> fields;
  private final DataType[] types;
  private final Watch watch;
  private final Map<String, Integer> labels = new HashMap<>();
  private @Nullable ResultPages pages;
  private int slot = -1;
  private int fetchSize;
  private boolean wasNull;

  QuireResultSet(@Nullable QuireStatement statement, ResultPages pages, Watch watch) {
    this.statement = statement;
    this.pages = pages;
    this.watch = watch;
    fields = pages.fields();
    types = fields.stream().map(Field::type).toArray(DataType[]::new);
  }

  static QuireResultSet of(@Nullable QuireStatement statement, ResultPages pages, Watch watch) {
    return create(QuireResultSet.class, statement, pages, watch);
  }

  private ResultPages pages() throws SQLException {
    ResultPages open = pages;
    if (open == null) {
      throw Errors.of(Errors.NO_ROW, "The result is closed");
    }
    return open;
  }

  @Override
  public boolean next() throws SQLException {
    ResultPages open = pages();
    if (open.count() > 0 && ++slot >= open.count()) {
      try {
        watch.run(open::advance);
      } catch (SQLException e) {
        // A caller that goes on must not take the rows so far for all of them.
        pages = null;
        throw e;
      }
      slot = 0;
    }
    return open.count() > 0;
  }

  /** Returns the batch that has a cell of the current row, and notes whether that is null. */
  private Batch cell(int column) throws SQLException {
    ResultPages open = pages();
    if (slot < 0 || slot >= open.count()) {
      throw Errors.of(Errors.NO_ROW, "There is no current row; read while next() gives true");
    }
    Batch batch = open.batch(Errors.position("column", column, types.length));
    wasNull = batch.isNull(slot);
    return batch;
  }

  private @Nullable Object value(int column) throws SQLException {
    Batch batch = cell(column);
    return Values.get(types[column - 1], batch, slot);
  }

  private <T> @Nullable T get(int column, Class<T> type, @Nullable Calendar calendar)
      throws SQLException {
    Object value = value(column);
    if (types[column - 1].isNested()
        && (type == Object.class || type == Array.class || type == Struct.class)) {
      value = QuireArray.of(types[column - 1], value);
    }
    return value == null ? null : JavaValues.toJdbc(value, type, calendar);
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return getObject(column, Array.class);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    return get(column, type, null);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return getObject(column, Object.class);
  }

  @Override
  public long getLong(int column) throws SQLException {
    Batch batch = cell(column);
    if (wasNull) {
      return 0;
    }
    return types[column - 1].isInteger()
        ? batch.values[slot]
        : requireNonNull(getObject(column, Long.class));
  }

  @Override
  public int getInt(int column) throws SQLException {
    long value = getLong(column);
    return value == (int) value ? (int) value : JavaValues.toJdbc(value, Integer.class, null);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Batch batch = cell(column);
    if (wasNull) {
      return 0;
    }
    DataType type = types[column - 1];
    return type.isNumeric()
        ? Values.real(type, batch, slot)
        : requireNonNull(getObject(column, Double.class));
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Boolean.class), false);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Byte.class), (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Short.class), (short) 0);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Float.class), 0f);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return getObject(column, String.class);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return getObject(column, BigDecimal.class);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return getObject(column, InputStream.class);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    return getObject(column, Reader.class);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Date getDate(int column, Calendar calendar) throws SQLException {
    return get(column, Date.class, calendar);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getObject(column, Time.class);
  }

  @Override
  public @Nullable Time getTime(int column, Calendar calendar) throws SQLException {
    return get(column, Time.class, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, Calendar calendar) throws SQLException {
    return get(column, Timestamp.class, calendar);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    Integer known = labels.get(label);
    if (known != null) {
      return known;
    }
    List<String> names = fields.stream().map(Field::name).toList();
    int found = names.indexOf(label);
    for (int i = 0; found < 0 && i < names.size(); i++) {
      found = names.get(i).equalsIgnoreCase(label) ? i : -1;
    }
    if (found < 0) {
      throw Errors.of(
          "42703",
          String.valueOf(Names.unknown("column", String.valueOf(label), names).getMessage()));
    }
    labels.put(label, found + 1);
    return found + 1;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return create(ResultColumns.class, fields);
  }

  @Override
  public int getRow() throws SQLException {
    return JavaValues.toJdbc(rowNumber(), Integer.class, null);
  }

  private long rowNumber() throws SQLException {
    return pages().count() == 0 ? 0 : pages().from() + slot + 1;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return slot < 0 && pages().count() > 0;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return rowNumber() == 1;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return pages().count() == 0 && pages().from() > 0;
  }

  @Override
  public boolean isLast() throws SQLException {
    ResultPages open = pages();
    long row = rowNumber();
    return row > 0 && !watch.run(() -> open.has(row));
  }

  @Override
  public void close() {
    pages = null;
    if (statement != null) {
      statement.completed(this);
    }
  }

  @Override
  public boolean isClosed() {
    return pages == null;
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  @Override
  public int getType() {
    return TYPE_FORWARD_ONLY;
  }

  @Override
  public int getConcurrency() {
    return CONCUR_READ_ONLY;
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
  }

  @Override
  public void setFetchSize(int rows) {
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public boolean rowDeleted() {
    return false;
  }

  @Override
  public boolean rowInserted() {
    return false;
  }

  @Override
  public boolean rowUpdated() {
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}
}
