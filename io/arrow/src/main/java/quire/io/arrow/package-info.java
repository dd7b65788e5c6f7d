/** Arrow IPC files. */
@NullMarked
package quire.io.arrow;

import org.jspecify.annotations.NullMarked;
