/** Puts the engines behind the API, and lets the tools of this project past it. */
@NullMarked
package dev.verge.compile;

import org.jspecify.annotations.NullMarked;
