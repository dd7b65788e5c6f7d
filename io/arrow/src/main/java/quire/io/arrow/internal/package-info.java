/**
 * The Arrow IPC reader and writer. They lay out buffers themselves, over the format's generated
 * metadata classes, because Arrow's own vectors need a JVM flag and copy what could be mapped.
 */
@NullMarked
package quire.io.arrow.internal;

import org.jspecify.annotations.NullMarked;
