/** A partitioned historical database, with a staged and crash-safe writer. */
@NullMarked
package quire.io.db;

import org.jspecify.annotations.NullMarked;
