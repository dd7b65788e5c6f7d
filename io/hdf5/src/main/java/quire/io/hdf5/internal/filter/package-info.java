/** Undoes the filters that chunks pass through. Not part of the public API. */
@NullMarked
package quire.io.hdf5.internal.filter;

import org.jspecify.annotations.NullMarked;
