/** The digest of a table's content. Not part of the public API. */
@NullMarked
package quire.core.internal.digest;

import org.jspecify.annotations.NullMarked;
