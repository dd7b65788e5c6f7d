/** Frames on Spark: their plans as Datasets, and functions of frames on the executors. */
@NullMarked
package quire.spark;

import org.jspecify.annotations.NullMarked;
