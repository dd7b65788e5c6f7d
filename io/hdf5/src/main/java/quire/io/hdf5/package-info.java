/** Reads, lists and saves HDF5 files, those of pandas included. */
@NullMarked
package quire.io.hdf5;

import org.jspecify.annotations.NullMarked;
