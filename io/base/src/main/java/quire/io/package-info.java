/** Reading and writing files. Every reader returns a cursor and every writer takes one. */
@NullMarked
package quire.io;

import org.jspecify.annotations.NullMarked;
