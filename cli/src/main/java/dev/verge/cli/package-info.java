/**
 * The commands, a class each. {@link dev.verge.cli.Main} lists them, and the classes named {@code
 * ...Arguments} hold the options that several share.
 */
@NullMarked
package dev.verge.cli;

import org.jspecify.annotations.NullMarked;
