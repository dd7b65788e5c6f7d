/** The physical forms of values: slots, batches, dictionaries and zones. */
@NullMarked
package quire.core.internal.data;

import org.jspecify.annotations.NullMarked;
