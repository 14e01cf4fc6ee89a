/**
 * Verge for a program in another language that has the JVM in its own process, as the Python
 * package does. A call across costs about a microsecond, so each does a whole job: it takes strings
 * and buffers, and gives JSON or arrays.
 */
@NullMarked
package dev.verge.runner.embedded;

import org.jspecify.annotations.NullMarked;
