/** Cuts text into blocks of whole lines, and parses them on several threads. */
@NullMarked
package dev.verge.logs.text;

import org.jspecify.annotations.NullMarked;
