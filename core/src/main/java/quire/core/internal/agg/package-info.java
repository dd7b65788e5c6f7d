/** Reduces each group of rows to a value. */
@NullMarked
package quire.core.internal.agg;

import org.jspecify.annotations.NullMarked;
