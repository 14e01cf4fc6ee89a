package dev.verge.groups;

import dev.verge.Action;
import dev.verge.Output;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the actions of one row until every group has taken it. So handlers see all its
 * verdicts, and are called in the order in which the rules are written.
 */
final class ActionOrder {
  private final class Listener implements Consumer<Action> {
    private final int rule;
    private final Consumer<Action> handler;
    private @Nullable Action raised;

    /** A rule reuses its action, which it may raise for several objects in one row. */
    private final List<Map<String, String>> objects = new ArrayList<>(1);

    Listener(int rule, Consumer<Action> handler) {
      this.rule = rule;
      this.handler = handler;
    }

    @Override
    public void accept(Action action) {
      if (holding) {
        raised = action;
        objects.add(action.objects());
        waiting = true;
      } else {
        handler.accept(action);
      }
    }

    void release() {
      Action action = raised;
      raised = null;
      try {
        for (int index = 0; action != null && index < objects.size(); index++) {
          handler.accept(
              objects.size() == 1
                  ? action
                  : new ForObjects(
                      action.name(), action.time(), action.arguments(), objects.get(index)));
        }
      } finally {
        objects.clear();
      }
    }
  }

  private record ForObjects(
      String name, long time, List<Output> arguments, Map<String, String> objects)
      implements Action {}

  private final List<Listener> listeners = new ArrayList<>(0);
  private boolean holding;
  private boolean waiting;

  /** What a group is to call for a rule, by that rule's place in the specification. */
  Consumer<Action> listen(int rule, Consumer<Action> handler) {
    Listener listener = new Listener(rule, handler);
    listeners.add(listener);
    listeners.sort(Comparator.comparingInt(each -> each.rule));
    return listener;
  }

  void hold() {
    holding = true;
  }

  void release() {
    holding = false;
    for (int index = 0; waiting && index < listeners.size(); index++) {
      listeners.get(index).release();
    }
    waiting = false;
  }
}
