/** Steps of the launcher's build that make commands start quickly. */
@NullMarked
package dev.verge.cli.launch;

import org.jspecify.annotations.NullMarked;
