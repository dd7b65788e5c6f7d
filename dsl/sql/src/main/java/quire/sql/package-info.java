/** SQL over frames, files and databases. */
@NullMarked
package quire.sql;

import org.jspecify.annotations.NullMarked;
