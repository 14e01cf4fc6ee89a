package dev.verge.engine.window.live;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;

/**
 * The state of one operator in a {@link WindowKernel}, whose generated code calls its methods by
 * name. They share these arguments, most of which are constants there:
 *
 * <ul>
 *   <li>{@code rows}, {@code stride}: the kernel's table, and the length of a row. A row is known
 *       by the index of its first element, which is its sample's time.
 *   <li>{@code in}, {@code out}: the columns of its operands, which only it reads, and of its
 *       result. A second operand is in the column after the first.
 *   <li>{@code flip}: all ones if the result is to be negated, and else zero.
 *   <li>{@code filled}: the first row whose operands are not final.
 * </ul>
 */
abstract class LiveOperator implements Stateful {
  /** If it has a column, the first row whose result is not final. */
  int count;

  /** The first row that it may still read. */
  int oldest(int stride) {
    return Integer.MAX_VALUE;
  }

  /** Notes that so many elements have been dropped from the front of the table. */
  void renumber(int dropped) {
    count = Math.max(0, count - dropped);
  }

  @Override
  public void transfer(StateChannel channel) {
    count = channel.pass(count);
  }
}
