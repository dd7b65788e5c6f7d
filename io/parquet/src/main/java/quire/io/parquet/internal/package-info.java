/** The Parquet reader and writer, over parquet-java and without Hadoop. */
@NullMarked
package quire.io.parquet.internal;

import org.jspecify.annotations.NullMarked;
