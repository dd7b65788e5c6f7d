/** Statements, and the tables and files that they name. */
@NullMarked
package quire.sql.internal.session;

import org.jspecify.annotations.NullMarked;
