/** Many files as one table, and one table as a folder of partitions. */
@NullMarked
package quire.io.internal.folder;

import org.jspecify.annotations.NullMarked;
