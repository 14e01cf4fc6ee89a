/** Tables of text, separated by commas, semicolons or tabs. */
@NullMarked
package dev.verge.logs.csv;

import org.jspecify.annotations.NullMarked;
