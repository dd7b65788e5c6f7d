/** JSON Lines, JSON arrays of objects, and CBOR. */
@NullMarked
package quire.io.json;

import org.jspecify.annotations.NullMarked;
