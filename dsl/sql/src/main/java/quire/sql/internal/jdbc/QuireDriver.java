package quire.sql.internal.jdbc;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.io.internal.OptionTable;
import quire.sql.internal.session.SqlSession;

/** The driver of {@code jdbc:quire:} and {@code jdbc:quire:FOLDER;confined=true}. */
public final class QuireDriver implements Driver {
  static final String PREFIX = "jdbc:quire:";
  static final int MAJOR = 0;
  static final int MINOR = 1;
  private static final String CONFINED = "confined";

  // Tools send these to every database. There is no one to log in to.
  private static final Set<String> IGNORED = Set.of("user", "password");
  private static final Pattern PROPERTY = Pattern.compile("(?s)(.*)[;?&](\\w+)=([^;?&/]*)");

  static {
    try {
      DriverManager.registerDriver(new QuireDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Creates a driver. The first use of this class registers one. */
  public QuireDriver() {}

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      boolean confined = given != null && isConfined(given);
      String folder = url.substring(PREFIX.length()).replaceFirst(";$", "");
      for (Matcher last = PROPERTY.matcher(folder); last.matches(); last.reset(folder)) {
        folder = last.group(1);
        if (!IGNORED.contains(last.group(2))) {
          confined |= confines(last.group(2), last.group(3));
        }
      }
      SqlSession session = SqlSession.open(folder.isEmpty() ? null : Path.of(folder), confined);
      return Partial.create(QuireConnection.class, url, session);
    } catch (QuireException | InvalidPathException e) {
      throw new SQLNonTransientConnectionException(e.getMessage(), "08001", e);
    }
  }

  /** Tools add properties of their own, so only a near miss of ours is refused. */
  private static boolean isConfined(Properties given) {
    Map<Object, Object> all = new HashMap<>(given);
    given.stringPropertyNames().forEach(key -> all.put(key, given.getProperty(key)));
    boolean confined = false;
    for (Map.Entry<Object, Object> property : all.entrySet()) {
      String key = property.getKey().toString();
      if (key.toLowerCase(Locale.ROOT).contains("confin")) {
        confined |= confines(key, property.getValue().toString());
      }
    }
    return confined;
  }

  private static boolean confines(String key, String value) {
    if (!key.equalsIgnoreCase(CONFINED)) {
      throw Names.unknown("setting", key, List.of(CONFINED));
    }
    return OptionTable.parse(CONFINED, value.strip(), OptionTable.TRUTH, OptionTable::flag);
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties given) {
    DriverPropertyInfo confined = new DriverPropertyInfo(CONFINED, "false");
    confined.description = "Whether statements may read and write only in the connection's folder";
    confined.choices = new String[] {"false", "true"};
    return new DriverPropertyInfo[] {confined};
  }

  @Override
  public int getMajorVersion() {
    return MAJOR;
  }

  @Override
  public int getMinorVersion() {
    return MINOR;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw Errors.unsupported("getParentLogger");
  }
}
