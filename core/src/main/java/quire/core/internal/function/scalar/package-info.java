/** Operations on columns, row by row. Each checks its types when it is built. */
@NullMarked
package quire.core.internal.function.scalar;

import org.jspecify.annotations.NullMarked;
