/** The primitives: pairs, series, types, schemas, columns, rows and cursors. All are immutable. */
@NullMarked
package quire.core;

import org.jspecify.annotations.NullMarked;
