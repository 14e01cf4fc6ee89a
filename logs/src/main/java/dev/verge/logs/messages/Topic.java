package dev.verge.logs.messages;

import java.nio.ByteBuffer;

/** A stream of messages of one type. */
public interface Topic {
  String name();

  /** The name of the messages' type. */
  String type();

  /**
   * How its messages are laid out. It is worked out only for topics in use.
   *
   * @throws dev.verge.logs.values.Fault if that cannot be known
   */
  Layout layout();

  /** A message's fields, from the position of the buffer returned and in its byte order. */
  ByteBuffer unwrap(ByteBuffer message);

  /**
   * A layout of messages.
   *
   * @param aligned whether each number lies at a multiple of its size
   * @param recorded whether the definition is the recording's own; if not, it may be the wrong one
   */
  record Layout(Shape.Struct shape, boolean aligned, boolean recorded) {}
}
