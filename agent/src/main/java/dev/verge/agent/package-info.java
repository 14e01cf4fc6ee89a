/**
 * The Java agent: binds a specification's inputs to a program's fields and methods, and checks it
 * as it runs.
 */
@NullMarked
package dev.verge.agent;

import org.jspecify.annotations.NullMarked;
