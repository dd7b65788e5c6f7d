/** Where values are kept: mappings, scratch files and encoded runs. */
@NullMarked
package quire.core.internal.store;

import org.jspecify.annotations.NullMarked;
