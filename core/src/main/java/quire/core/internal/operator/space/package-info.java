/** Hilbert order, and the packed R-tree with its searches and joins. */
@NullMarked
package quire.core.internal.operator.space;

import org.jspecify.annotations.NullMarked;
