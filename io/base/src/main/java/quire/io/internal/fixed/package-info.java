/** Files of records whose fields lie at known offsets: fixed-width text, and classic volumes. */
@NullMarked
package quire.io.internal.fixed;

import org.jspecify.annotations.NullMarked;
