/** Runs the examples that a specification carries, as {@code verge test} does. */
@NullMarked
package dev.verge.runner.example;

import org.jspecify.annotations.NullMarked;
