/** Operations on columns, row by row. Each checks its types when it is built. */
@NullMarked
package quire.core.internal.op;

import org.jspecify.annotations.NullMarked;
