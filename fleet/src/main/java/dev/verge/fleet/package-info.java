/** {@code verge fleet}: one monitor for each vehicle, on Apache Flink. */
@NullMarked
package dev.verge.fleet;

import org.jspecify.annotations.NullMarked;
