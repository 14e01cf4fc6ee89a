package dev.verge.online;

import dev.verge.Action;
import dev.verge.Output;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.term.Cells;
import dev.verge.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An {@code on} rule, which raises its action when its condition turns certainly true. One that
 * reads {@code violated(r)} of a {@code G forall} raises it for each object's episode.
 */
final class LiveRule implements Action, Stateful {
  private final String name;
  private final Cells cells;
  private final int condition;
  private final List<Output> arguments;
  private final List<Consumer<Action>> handlers = new ArrayList<>();
  private final RuleSubject[] followed;
  private final boolean bare;
  private Map<String, String> objects = Map.of();
  private boolean held;
  private boolean raised;
  private long time;

  /**
   * @param followed the requirements with objects whose violations its condition reads
   * @param bare whether the condition is just one such violation
   */
  LiveRule(Plan.Rule rule, Cells cells, List<RuleSubject> followed, boolean bare) {
    this.followed = followed.toArray(RuleSubject[]::new);
    this.bare = bare;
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
   * Returns whether it may fire.
   */
  boolean test(long now) {
    boolean holds = cells.isTrue(condition);
    raised = holds && !held;
    held = holds;
    time = now;
    return raised || (held && followed.length > 0);
  }

  void fire() {
    boolean named = false;
    for (int index = 0; held && index < followed.length; index++) {
      List<Map<String, String>> alarms = followed[index].alarms();
      for (int alarm = 0; alarm < alarms.size(); alarm++) {
        named = true;
        raise(alarms.get(alarm));
      }
    }
    if (raised && !named && !bare) {
      raise(Map.of());
    }
  }

  @Override
  public Map<String, String> objects() {
    return objects;
  }

  private void raise(Map<String, String> about) {
    objects = about;
    for (int i = 0; i < handlers.size(); i++) {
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
  public void transfer(StateChannel channel) {
    held = channel.pass(held);
  }
}
