/** MQTT 3.1.1, which every broker speaks. */
@NullMarked
package dev.verge.brokers.mqtt;

import org.jspecify.annotations.NullMarked;
