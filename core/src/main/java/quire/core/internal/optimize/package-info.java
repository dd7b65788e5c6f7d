/**
 * Rules that rewrite a plan into one with the same result and less work, and the statistics behind
 * them.
 */
@NullMarked
package quire.core.internal.optimize;

import org.jspecify.annotations.NullMarked;
