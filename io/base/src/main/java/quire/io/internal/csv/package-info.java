/** Reads and writes delimited text. */
@NullMarked
package quire.io.internal.csv;

import org.jspecify.annotations.NullMarked;
