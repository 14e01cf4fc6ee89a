package dev.verge.runner.watch;

import dev.verge.VergeException;
import dev.verge.logs.SavedValues;
import dev.verge.logs.TimeStyle;
import dev.verge.logs.live.LiveReorderer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Everything of a watch that outlasts its process, in the order in which it is saved. */
final class WatchState {
  private final RowFeed feed;
  private final LiveReorderer order;
  private final KeyedRuns runs;
  private final TaskQueue inbox;
  private byte @Nullable [] identity;
  private @Nullable TimeStyle savedStyle;

  WatchState(RowFeed feed, LiveReorderer order, KeyedRuns runs, TaskQueue inbox) {
    this.feed = feed;
    this.order = order;
    this.runs = runs;
    this.inbox = inbox;
  }

  /** How to show times, even before this process has seen one. */
  TimeStyle timeStyle() {
    return savedStyle != null ? savedStyle : feed.timeStyle();
  }

  /** What the state makes no sense without. */
  private String setting() {
    String key = feed.reading().options().key();
    return feed.identity()
        + (key == null ? " with no key" : " by the key " + key)
        + (feed.reading().options().reorder().isPresent() ? ", with --reorder" : "");
  }

  /** What it returns is run once the state is on disk. */
  Runnable save(DataOutput out) throws IOException {
    identity = identity == null ? runs.identity() : identity;
    SavedValues.writeBytes(out, identity);
    SavedValues.writeText(out, setting());
    SavedValues.writeText(out, runs.all().isEmpty() ? "" : timeStyle().name());
    feed.trouble.save(out);
    order.save(out);
    runs.save(out);
    return feed.save(out);
  }

  void load(DataInput in) throws IOException {
    runs.requireIdentity(SavedValues.readBytes(in));
    String setting = SavedValues.readText(in);
    if (!setting.equals(setting())) {
      throw new VergeException("the state is of " + setting + ", and not of " + setting());
    }
    String style = SavedValues.readText(in);
    savedStyle = style.isEmpty() ? null : TimeStyle.valueOf(style);
    feed.trouble.load(in);
    order.load(in, inbox.now());
    runs.load(in, inbox.now());
    feed.load(in);
  }
}
