/** Finds the rows of one table that have the keys of another's. */
@NullMarked
package quire.core.internal.operator.join;

import org.jspecify.annotations.NullMarked;
