/**
 * The structures of an HDF5 file, named as in its format specification. jHDF parses those that it
 * gets right. Not part of the public API.
 */
@NullMarked
package quire.io.hdf5.internal.file;

import org.jspecify.annotations.NullMarked;
