/** Statechart monitors: their tables, the checks on them, and the interpreter that runs them. */
@NullMarked
package dev.verge.machine;

import org.jspecify.annotations.NullMarked;
