/** Vectors that are views of others. Not part of the public API. */
@NullMarked
package quire.core.internal.vector;

import org.jspecify.annotations.NullMarked;
