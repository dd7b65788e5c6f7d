/** Parquet files. */
@NullMarked
package quire.io.parquet;

import org.jspecify.annotations.NullMarked;
