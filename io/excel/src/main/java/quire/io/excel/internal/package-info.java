/** Reads and writes sheets through fastexcel. */
@NullMarked
package quire.io.excel.internal;

import org.jspecify.annotations.NullMarked;
