/** Where values are kept: mappings, scratch files and encoded runs. Not part of the public API. */
@NullMarked
package quire.core.internal.store;

import org.jspecify.annotations.NullMarked;
