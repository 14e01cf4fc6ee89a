package dev.verge.engine.signal;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.CellColumns;

/**
 * A statistic whose window stops at its requirement's first sample. Before that sample it covers
 * the run so far, so that {@code G (max(x) < 5 & y > 0)} can fail while y has had no value.
 */
public record RestartedStatistic(WindowStatistic before, WindowStatistic after)
    implements ColumnStage {
  private WindowStatistic current() {
    return after.ready().getAsBoolean() ? after : before;
  }

  @Override
  public int[] writes() {
    return after.writes();
  }

  @Override
  public void sample(CellColumns columns) {
    current().sample(columns);
  }

  @Override
  public void sample(long time) {
    current().sample(time);
  }

  @Override
  public void advance(long time) {
    current().advance(time);
  }

  @Override
  public void transfer(StateChannel channel) {
    before.transfer(channel);
    after.transfer(channel);
  }
}
