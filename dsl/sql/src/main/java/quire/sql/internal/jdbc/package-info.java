/** The JDBC driver, over a session. */
@NullMarked
package quire.sql.internal.jdbc;

import org.jspecify.annotations.NullMarked;
