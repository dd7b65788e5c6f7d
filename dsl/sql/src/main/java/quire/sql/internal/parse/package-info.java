/** Turns text into syntax trees, and says where in the text an error lies. */
@NullMarked
package quire.sql.internal.parse;

import org.jspecify.annotations.NullMarked;
