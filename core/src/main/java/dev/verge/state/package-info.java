/** One way to walk a monitor's state, which serves to reset, copy, save and restore it. */
@NullMarked
package dev.verge.state;

import org.jspecify.annotations.NullMarked;
