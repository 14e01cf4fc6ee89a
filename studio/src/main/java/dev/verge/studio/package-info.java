/** The pages of the HTML report and the studio, and the examples that the studio offers. */
@NullMarked
package dev.verge.studio;

import org.jspecify.annotations.NullMarked;
