/** Describes everything that a recording holds. */
@NullMarked
package dev.verge.logs.survey;

import org.jspecify.annotations.NullMarked;
