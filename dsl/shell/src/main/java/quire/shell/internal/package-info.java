/** What the shell, the SQL prompt and the Jupyter kernel share: JShell, completion and help. */
@NullMarked
package quire.shell.internal;

import org.jspecify.annotations.NullMarked;
