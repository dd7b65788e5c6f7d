/** Turns Quire's plans into Spark's. */
@NullMarked
package quire.spark.internal;

import org.jspecify.annotations.NullMarked;
