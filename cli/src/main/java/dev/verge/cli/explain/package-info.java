/** The output of {@code verge explain}. */
@NullMarked
package dev.verge.cli.explain;

import org.jspecify.annotations.NullMarked;
