/** MCAP files, as specified at <a href="https://mcap.dev/spec">mcap.dev</a>. */
@NullMarked
package dev.verge.logs.mcap;

import org.jspecify.annotations.NullMarked;
