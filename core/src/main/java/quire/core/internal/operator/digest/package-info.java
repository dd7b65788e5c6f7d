/** The digest of a table's content. */
@NullMarked
package quire.core.internal.operator.digest;

import org.jspecify.annotations.NullMarked;
