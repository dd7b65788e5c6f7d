/** ORC files. */
@NullMarked
package quire.io.orc;

import org.jspecify.annotations.NullMarked;
