package quire.io.internal.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import quire.core.internal.vector.Vector;

/** A column of a query's result, as its rows arrive. */
interface Incoming {
  /** Takes the value of the current row. */
  void add(ResultSet rows) throws SQLException;

  /** Returns the values of all rows, in a type that holds each of them. */
  Vector finish();
}
