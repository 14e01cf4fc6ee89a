/** Tables that another program holds in memory, such as a DataFrame. The rules for files apply. */
@NullMarked
package dev.verge.logs.memory;

import org.jspecify.annotations.NullMarked;
