/** The JSON reader and writer, and the JSON text that other formats give nested values. */
@NullMarked
package quire.io.json.internal;

import org.jspecify.annotations.NullMarked;
