/**
 * Saves frames, and reads them back with their types and nulls. jHDF has no compound type, cannot
 * stream, and discards a file that exists. Not part of the public API.
 */
@NullMarked
package quire.io.hdf5.internal.save;

import org.jspecify.annotations.NullMarked;
