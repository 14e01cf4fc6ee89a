/** Terms and propositional formulas at one sample, compiled to straight-line JVM code. */
@NullMarked
package dev.verge.expression;

import org.jspecify.annotations.NullMarked;
