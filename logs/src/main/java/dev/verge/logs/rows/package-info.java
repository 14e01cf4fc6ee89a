/** What the readers of all formats share: blocks of rows, and the binding of columns to inputs. */
@NullMarked
package dev.verge.logs.rows;

import org.jspecify.annotations.NullMarked;
