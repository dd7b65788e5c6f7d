/** Lazy columns, the tables that hold them, and the scans that read them. */
@NullMarked
package quire.core.internal.vector;

import org.jspecify.annotations.NullMarked;
