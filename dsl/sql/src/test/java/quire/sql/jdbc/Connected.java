package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a connection to a folder of its own. */
abstract class Connected {
  @TempDir Path outer;
  Path folder;
  Connection db;

  @BeforeEach
  void connect() throws IOException, SQLException {
    folder = Files.createDirectory(outer.resolve("data"));
    db = DriverManager.getConnection("jdbc:quire:" + folder);
  }

  @AfterEach
  void disconnect() throws SQLException {
    db.close();
  }

  void reconnect(String settings) throws SQLException {
    db.close();
    db = DriverManager.getConnection("jdbc:quire:" + folder + settings);
  }

  Path file(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  int update(String sql) throws SQLException {
    try (Statement statement = db.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  /** Returns each row of a query as its cells between bars. */
  List<String> rows(String sql) throws SQLException {
    try (Statement statement = db.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Returns the cells with these labels, or all, of each row. */
  static List<String> rows(ResultSet result, String... labels) throws SQLException {
    List<String> rows = new ArrayList<>();
    int width = labels.length > 0 ? labels.length : result.getMetaData().getColumnCount();
    while (result.next()) {
      List<String> cells = new ArrayList<>();
      for (int i = 0; i < width; i++) {
        cells.add(labels.length > 0 ? result.getString(labels[i]) : result.getString(i + 1));
      }
      rows.add(String.join("|", cells));
    }
    return rows;
  }

  /** Returns the message of a statement that must fail with a state. */
  String refusal(String state, String sql) {
    return refusal(state, () -> rows(executed(sql)));
  }

  private ResultSet executed(String sql) throws SQLException {
    Statement statement = db.createStatement();
    assertThat(statement.execute(sql)).as("%s must fail", sql).isTrue();
    return statement.getResultSet();
  }

  static String refusal(String state, ThrowingCallable call) {
    SQLException thrown = catchThrowableOfType(SQLException.class, call);
    assertThat((Throwable) thrown).as("a failure with the state " + state).isNotNull();
    assertThat(thrown.getSQLState()).as(thrown.getMessage()).isEqualTo(state);
    return thrown.getMessage();
  }
}
