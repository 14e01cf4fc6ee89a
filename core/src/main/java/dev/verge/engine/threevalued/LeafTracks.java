package dev.verge.engine.threevalued;

import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.Stateful;
import dev.verge.engine.threevalued.TrackNetwork.Offer;
import dev.verge.engine.window.RobustnessBits;
import java.util.Arrays;
import java.util.List;

/**
 * A network's leaves. While it rests, they note a sample that is like the last by its time alone.
 */
final class LeafTracks implements Stateful {
  /** A network that rests must still be tidied. */
  private static final int MAX_REPEATS = 128;

  private final SampleTimeline timeline;
  private final LeafTrack[] tracks;
  private final int[] slots;

  /** A bit for each leaf that was false at the last sample. */
  private long letter;

  /** How many samples have only been noted. */
  private int repeats;

  /** The time before which more may be. */
  private long restsUntil = TruthTrack.RESTLESS;

  /** The leaves that must be true in a sample for it to be put off. */
  private long watched;

  /** The time before which it may be. */
  private long safeUntil = TruthTrack.RESTLESS;

  LeafTracks(SampleTimeline timeline, List<LeafTrack> leaves) {
    this.timeline = timeline;
    tracks = leaves.toArray(new LeafTrack[0]);
    slots = new int[tracks.length];
    Arrays.setAll(slots, index -> tracks[index].slot);
    for (int index = 0; index < tracks.length; index++) {
      tracks[index].bit = 1L << (tracks.length - 1 - index);
    }
  }

  /** Whether two readings of a sample differ in a truth that is read here. */
  boolean tellApart(long[] lower, long[] upper) {
    for (int slot : slots) {
      if (RobustnessBits.isTrue(lower[slot]) != RobustnessBits.isTrue(upper[slot])) {
        return true;
      }
    }
    return false;
  }

  void add(long time, long[] keys) {
    rouse();
    timeline.add(time);
    note(keys);
    for (LeafTrack track : tracks) {
      track.set(RobustnessBits.isTrue(keys[track.slot]), timeline.size());
    }
  }

  /** Sets the truth of a slot at the positions before one that have none yet. */
  void set(int slot, boolean value, long end) {
    for (LeafTrack track : tracks) {
      if (track.slot == slot) {
        track.set(value, end);
      }
    }
  }

  /** Remembers a sample's keys, as those that later ones may repeat. */
  void note(long[] keys) {
    letter = letter(keys);
  }

  private long letter(long[] keys) {
    long bits = 0;
    for (int slot : slots) {
      bits = bits << 1 | keys[slot] >>> 63;
    }
    return bits;
  }

  void restUntil(long time) {
    restsUntil = tracks.length <= Long.SIZE ? time : TruthTrack.RESTLESS;
  }

  void deferUntil(long time, long leaves) {
    watched = leaves;
    safeUntil =
        tracks.length < Long.SIZE && leaves != FailureWatch.HOPELESS ? time : TruthTrack.RESTLESS;
  }

  /** As {@link TrackNetwork#offer}. */
  Offer offer(long time, long[] keys, boolean mayDefer) {
    long next = letter(keys);
    Offer taken = next == letter && time < restsUntil ? Offer.REPEATED : Offer.DEFERRED;
    if (repeats >= MAX_REPEATS
        || (taken == Offer.DEFERRED && (!mayDefer || time >= safeUntil || (next & watched) != 0))) {
      return Offer.REFUSED;
    }
    if (next != letter) {
      catchUp();
      letter = next;
      restsUntil = TruthTrack.RESTLESS;
    }
    repeats++;
    timeline.add(time);
    timeline.closed = time;
    return taken;
  }

  /** Extends the tracks over the samples that were only noted. Returns whether there were any. */
  boolean catchUp() {
    for (int index = 0; repeats > 0 && index < tracks.length; index++) {
      tracks[index].set((letter & tracks[index].bit) == 0, timeline.size());
    }
    return repeats > 0;
  }

  /** Ends the rest. */
  void rouse() {
    catchUp();
    restsUntil = TruthTrack.RESTLESS;
    repeats = 0;
    safeUntil = TruthTrack.RESTLESS;
  }

  @Override
  public void transfer(StateChannel channel) {
    letter = channel.pass(letter);
    repeats = channel.pass(repeats);
    restsUntil = channel.pass(restsUntil);
    safeUntil = TruthTrack.RESTLESS;
    for (LeafTrack track : tracks) {
      track.transfer(channel);
    }
  }
}
