/**
 * Prints a compiled plan as C99. The algorithms are hand-written C, in this package's resources;
 * the classes print the tables, the state and the calls that are particular to one specification.
 */
@NullMarked
package dev.verge.codegen;

import org.jspecify.annotations.NullMarked;
