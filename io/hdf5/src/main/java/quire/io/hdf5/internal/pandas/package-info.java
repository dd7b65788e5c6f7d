/** Reads what pandas stores in HDF5. Not part of the public API. */
@NullMarked
package quire.io.hdf5.internal.pandas;

import org.jspecify.annotations.NullMarked;
