/** Real brokers on loopback, inside a test's own process. */
@NullMarked
package dev.verge.testbed;

import org.jspecify.annotations.NullMarked;
