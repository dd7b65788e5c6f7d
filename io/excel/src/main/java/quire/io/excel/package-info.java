/** Excel workbooks. */
@NullMarked
package quire.io.excel;

import org.jspecify.annotations.NullMarked;
