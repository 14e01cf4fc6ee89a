package dev.verge.monitor;

import dev.verge.Action;
import dev.verge.Output;
import dev.verge.expression.Cells;
import dev.verge.plan.Plan;
import dev.verge.state.Channel;
import dev.verge.state.Stateful;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** An {@code on} rule, which raises its action when its condition turns certainly true. */
final class LiveRule implements Action, Stateful {
  private final String name;
  private final Cells cells;
  private final int condition;
  private final List<Output> arguments;
  private final List<Consumer<Action>> handlers = new ArrayList<>();
  private boolean held;
  private boolean raised;
  private long time;

  LiveRule(Plan.Rule rule, Cells cells) {
    this.cells = cells;
    name = rule.action();
    condition = rule.condition();
    arguments =
        rule.arguments().stream().<Output>map(cell -> new CellOutput(name, cells, cell)).toList();
  }

  void listen(Consumer<Action> handler) {
    handlers.add(handler);
  }

  /**
   * Reads the condition. Every rule does so before any handler, which may set inputs, is called.
   */
  void test(long now) {
    boolean holds = cells.isTrue(condition);
    raised = holds && !held;
    held = holds;
    time = now;
  }

  void fire() {
    for (int i = 0; raised && i < handlers.size(); i++) {
      handlers.get(i).accept(this);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long time() {
    return time;
  }

  @Override
  public List<Output> arguments() {
    return arguments;
  }

  @Override
  public void transfer(Channel channel) {
    held = channel.pass(held);
  }
}
