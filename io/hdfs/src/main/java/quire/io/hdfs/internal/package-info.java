/** The {@code hdfs:} scheme. Nothing here is called directly, and nothing is promised. */
@NullMarked
package quire.io.hdfs.internal;

import org.jspecify.annotations.NullMarked;
