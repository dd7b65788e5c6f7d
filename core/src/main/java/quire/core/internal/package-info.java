/** The batch machinery that every verb and format is built on. Not part of the public API. */
@NullMarked
package quire.core.internal;

import org.jspecify.annotations.NullMarked;
