/** What the formats share. Not part of the public API. */
@NullMarked
package quire.io.internal;

import org.jspecify.annotations.NullMarked;
