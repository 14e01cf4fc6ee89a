/** Runs a plan on live signals, a sample at a time. */
@NullMarked
package dev.verge.monitor;

import org.jspecify.annotations.NullMarked;
