/** What makes commands start and end quickly, most of it steps of the launcher's build. */
@NullMarked
package dev.verge.cli.launch;

import org.jspecify.annotations.NullMarked;
