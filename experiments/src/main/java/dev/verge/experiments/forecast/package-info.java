/** How well a learned environment forecasts the road. */
@NullMarked
package dev.verge.experiments.forecast;

import org.jspecify.annotations.NullMarked;
