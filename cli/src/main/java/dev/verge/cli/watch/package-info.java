/** Feeds a live stream to monitors, and reports what changes. */
@NullMarked
package dev.verge.cli.watch;

import org.jspecify.annotations.NullMarked;
