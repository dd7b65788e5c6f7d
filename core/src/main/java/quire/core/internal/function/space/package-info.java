/** The Hilbert curve and great circles. */
@NullMarked
package quire.core.internal.function.space;

import org.jspecify.annotations.NullMarked;
