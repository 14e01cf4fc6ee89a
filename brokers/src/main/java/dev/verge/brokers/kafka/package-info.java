/** Apache Kafka. */
@NullMarked
package dev.verge.brokers.kafka;

import org.jspecify.annotations.NullMarked;
