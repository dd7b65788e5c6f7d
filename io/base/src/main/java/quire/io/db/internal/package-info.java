/**
 * The layout of a database, as docs/database-layout.md specifies it. Not part of the public API.
 */
@NullMarked
package quire.io.db.internal;

import org.jspecify.annotations.NullMarked;
