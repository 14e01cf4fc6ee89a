package dev.verge.brokers.mqtt;

/**
 * A message as it came.
 *
 * @param id the broker's number for it until it is acknowledged; 0 for QoS 0
 * @param retained whether the broker kept it from before the subscription; for an empty message,
 *     whether it may only clear such a one
 * @param stamp the time of its arrival, in nanoseconds since 1970
 */
@SuppressWarnings("ArrayRecordComponent")
record ReceivedPacket(String topic, byte[] payload, int id, boolean retained, long stamp) {}
