/** The one stable sort, of any size: sampled buckets in scratch, then radix in the heap. */
@NullMarked
package quire.core.internal.operator.sort;

import org.jspecify.annotations.NullMarked;
