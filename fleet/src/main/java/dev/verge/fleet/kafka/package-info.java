/** Topics as a job's sources and sink. It knows nothing of monitors. */
@NullMarked
package dev.verge.fleet.kafka;

import org.jspecify.annotations.NullMarked;
