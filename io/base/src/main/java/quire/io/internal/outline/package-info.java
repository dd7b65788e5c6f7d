/** Finds a table among the titles, header rows, totals and notes that people put around it. */
@NullMarked
package quire.io.internal.outline;

import org.jspecify.annotations.NullMarked;
