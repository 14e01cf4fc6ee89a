package dev.verge.logs;

import org.jspecify.annotations.Nullable;

/**
 * A message from a broker.
 *
 * @param topic with {@link #KEY} in place of the level that holds the key, if one does
 * @param key the run that it belongs to, if that comes with the message and not from a field
 * @param stamp nanoseconds since 1970, by the broker's clock or on arrival
 * @param incidental whether only a wildcard matched the topic, so that it may be of no concern
 * @param retained whether the broker kept it from before the subscription. No empty message is
 *     kept, so for one it means that it may only clear a retained message, and the broker does not
 *     say.
 */
@SuppressWarnings("ArrayRecordComponent")
public record BrokerMessage(
    String topic,
    @Nullable String key,
    long stamp,
    byte[] payload,
    boolean incidental,
    boolean retained) {
  /** Also the {@link LogOptions#key} of a stream whose keys come with its messages. */
  public static final String KEY = "{key}";

  /** The most bytes in a payload. */
  public static final int LONGEST = 1 << 20;
}
