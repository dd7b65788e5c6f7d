/**
 * Finds the tables of a file, and offers the format by its extension. Not part of the public API.
 */
@NullMarked
package quire.io.hdf5.internal;

import org.jspecify.annotations.NullMarked;
