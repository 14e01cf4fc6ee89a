/** What is known, at each sample, of the state of the surroundings. */
@NullMarked
package dev.verge.environment;

import org.jspecify.annotations.NullMarked;
