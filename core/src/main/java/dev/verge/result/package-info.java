/** Builds the API's results. */
@NullMarked
package dev.verge.result;

import org.jspecify.annotations.NullMarked;
