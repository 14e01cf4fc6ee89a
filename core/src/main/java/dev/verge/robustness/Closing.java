package dev.verge.robustness;

import dev.verge.logic.Window;
import dev.verge.state.Channel;
import java.util.Arrays;

/**
 * In the order of {@link Decisions}: "a sample may yet fall within this distance", or its negation.
 */
final class Closing extends Node {
  private final long distance;
  private final long flip;
  private int closer;

  Closing(long distance, boolean negated) {
    this.distance = distance;
    flip = negated ? -1 : 0;
  }

  @Override
  void advance(Tape tape) {
    long[] times = tape.times;
    while (count < tape.size && distance != Window.INFINITE) {
      closer = Math.max(closer, count);
      while (closer < tape.size && times[closer] - times[count] < distance) {
        closer++;
      }
      if (closer == tape.size) {
        break;
      }
      keys[count++] = ~Decisions.trueAfter(times[closer] - tape.origin) ^ flip;
    }
    if (tape.ended || distance == Window.INFINITE) {
      Arrays.fill(keys, count, tape.size, Decisions.NEVER);
      count = tape.size;
    }
  }

  @Override
  void move(int rows, int capacity) {
    super.move(rows, capacity);
    closer = Math.max(0, closer - rows);
  }

  @Override
  public void transfer(Channel channel) {
    super.transfer(channel);
    closer = channel.pass(closer);
  }
}
