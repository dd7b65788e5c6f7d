/** Reads and writes volumes, which docs/volume-format.md specifies. Not part of the public API. */
@NullMarked
package quire.io.internal.volume;

import org.jspecify.annotations.NullMarked;
