/** Reduces each group of rows to a value. */
@NullMarked
package quire.core.internal.operator.aggregate;

import org.jspecify.annotations.NullMarked;
