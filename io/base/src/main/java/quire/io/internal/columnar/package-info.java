/** What the formats that store typed columns in groups of rows have in common. */
@NullMarked
package quire.io.internal.columnar;

import org.jspecify.annotations.NullMarked;
