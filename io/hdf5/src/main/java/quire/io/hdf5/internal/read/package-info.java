/** Turns datasets into columns. Not part of the public API. */
@NullMarked
package quire.io.hdf5.internal.read;

import org.jspecify.annotations.NullMarked;
