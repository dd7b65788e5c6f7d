/** Queries into tables, and tables into databases. */
@NullMarked
package quire.io.internal.jdbc;

import org.jspecify.annotations.NullMarked;
