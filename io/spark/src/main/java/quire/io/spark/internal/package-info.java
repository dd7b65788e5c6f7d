/**
 * The Spark data source {@code quire}. Nothing here is called directly, and nothing is promised.
 */
@NullMarked
package quire.io.spark.internal;

import org.jspecify.annotations.NullMarked;
