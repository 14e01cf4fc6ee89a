package dev.verge.truth;

/** "And" or "or". */
final class JunctionTrack extends Track {
  private final boolean all;
  private final Track[] operands;

  JunctionTrack(Timeline timeline, boolean all, Track[] operands) {
    super(timeline);
    this.all = all;
    this.operands = operands;
  }

  @Override
  long probe(long at, Outlook outlook) {
    long agreed = NOWHERE;
    long overruled = at;
    for (Track operand : operands) {
      long run = operand.run(at, outlook);
      if (Run.value(run) == all) {
        agreed = Math.min(agreed, Run.end(run));
      } else {
        overruled = Math.max(overruled, Run.end(run));
      }
    }
    return overruled > at ? Run.of(!all, overruled) : Run.of(all, agreed);
  }

  @Override
  long passOn(long from, long to) {
    long needed = NOWHERE;
    for (Track operand : operands) {
      needed = Math.min(needed, operand.keepOnly(from, to));
    }
    return needed;
  }

  @Override
  void archive(Archivist archivist, long goal) {
    renew();
    long end = Math.min(goal, limit());
    for (Track operand : operands) {
      end = Math.min(end, operand.fresh());
    }
    for (long at = fresh(); at < end; at = archived()) {
      int condition = Conditions.constant(all);
      long next = end;
      for (Track operand : operands) {
        condition = archivist.unknowns.conditions().join(all, condition, operand.condition(at));
        next = Math.min(next, operand.conditionEnd(at));
      }
      record(archivist.unknowns, condition, next);
    }
  }
}
