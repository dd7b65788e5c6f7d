/** Turns the syntax tree of a query into a plan. */
@NullMarked
package quire.sql.internal.bind;

import org.jspecify.annotations.NullMarked;
