/** Reads Kafka's records, and carries what they say to the task that judges it. */
@NullMarked
package dev.verge.fleet.message;

import org.jspecify.annotations.NullMarked;
