package dev.verge.engine.probability.particles;

import dev.verge.VergeException;
import dev.verge.engine.distribution.RandomStreams;
import dev.verge.engine.environment.FilterPaths;
import dev.verge.engine.probability.model.SimulatedCells;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.state.StateCopy;
import dev.verge.engine.state.Stateful;
import dev.verge.plan.SimulationPlan;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Particles over the paths of hidden environments, for live runs. Each particle keeps one path for
 * every joint state (a <em>situation</em>) that the environments may be in now, drawn given that it
 * ends there. So new evidence never rules a particle out, and none is resampled. Choosing the end
 * state by the belief gives a path drawn given all the evidence.
 */
public final class HiddenPathParticles implements Stateful {
  static final int MAX_SITUATIONS = 256;

  public final FilterPaths[] lineages;

  /** The possible situations are the first {@link #count}. */
  public final int[] possible;

  public int count;

  private final int runs;
  private final int[] strides;
  private final int situations;
  private final Supplier<Particle> factory;
  private final StateCopy fresh;
  private final StateCopy inherited;

  /** By run and situation. */
  private final @Nullable Particle[] members;

  private final @Nullable Particle[] parents;
  private final int[] parentOf;
  private final ArrayDeque<Particle> spare = new ArrayDeque<>();
  private boolean born;

  public HiddenPathParticles(
      SimulationPlan plan, List<Stage> stages, int runs, Supplier<Particle> factory) {
    this.runs = runs;
    this.factory = factory;
    lineages = plan.filterPaths(stages);
    strides = new int[lineages.length + 1];
    strides[0] = 1;
    for (int index = 0; index < lineages.length; index++) {
      strides[index + 1] = strides[index] * lineages[index].size();
      if (strides[index + 1] > MAX_SITUATIONS) {
        throw new VergeException(
            "the environments of '%s' have more than %d states together, too many to sample live"
                .formatted(plan.compiled().claim().name(), MAX_SITUATIONS));
      }
    }
    situations = strides[lineages.length];
    possible = new int[situations];
    members = new Particle[runs * situations];
    parents = new Particle[situations];
    parentOf = new int[situations];
    spare.add(factory.get());
    fresh = StateCopy.of(spare.element());
    inherited = StateCopy.of(spare.element());
  }

  public int state(int situation, int environment) {
    return situation / strides[environment] % lineages[environment].size();
  }

  /** A situation with one environment in another state. */
  public int moved(int situation, int environment, int state) {
    return situation + (state - state(situation, environment)) * strides[environment];
  }

  public Particle member(int run, int situation) {
    return Objects.requireNonNull(members[run * situations + situation]);
  }

  /** Puts a member's world in its situation. */
  public void suppose(SimulatedCells world, int situation) {
    for (int environment = 0; environment < lineages.length; environment++) {
      world.suppose(environment, state(situation, environment));
    }
  }

  /** Draws a situation from the belief. */
  public int draw(RandomStreams dice) {
    int situation = 0;
    for (int index = 0; index < lineages.length; index++) {
      situation += strides[index] * dice.pick(lineages[index].belief(), 0, lineages[index].size());
    }
    return situation;
  }

  /** Follows the filters to the present sample. Returns whether that took a guess at a trigger. */
  public boolean descend(RandomStreams dice) {
    boolean doubtful = false;
    for (FilterPaths lineage : lineages) {
      lineage.sample();
      doubtful |= lineage.isDoubtful();
    }
    int only = count == 1 ? possible[0] : -1;
    count = 0;
    for (int situation = 0; situation < situations; situation++) {
      boolean fits = true;
      for (int index = 0; index < lineages.length; index++) {
        fits &= (lineages[index].possible() >>> state(situation, index) & 1) == 1;
      }
      possible[count] = situation;
      count += fits ? 1 : 0;
    }
    for (int run = 0; run < runs && (count > 1 || possible[0] != only); run++) {
      descend(run * situations, only, dice);
    }
    born = true;
    return doubtful;
  }

  /** A parent's first child takes it over; its other children get copies. */
  private void descend(int family, int only, RandomStreams dice) {
    System.arraycopy(members, family, parents, 0, situations);
    Arrays.fill(members, family, family + situations, null);
    for (int child = 0; child < count; child++) {
      int parent = !born ? -1 : only >= 0 ? only : parent(possible[child], dice);
      parentOf[child] = parent;
      Particle member = parent < 0 ? null : parents[parent];
      if (member == null) {
        member = obtain();
        (parent < 0 ? fresh : inherited.retake(heir(family, parent))).restoreUnshared(member);
      } else {
        parents[parent] = null;
      }
      members[family + possible[child]] = member;
    }
    for (Particle childless : parents) {
      release(childless);
    }
  }

  private Particle heir(int family, int parent) {
    int child = 0;
    while (parentOf[child] != parent) {
      child++;
    }
    return Objects.requireNonNull(members[family + possible[child]]);
  }

  private int parent(int situation, RandomStreams dice) {
    int parent = 0;
    for (int index = 0; index < lineages.length; index++) {
      int size = lineages[index].size();
      int state = state(situation, index);
      double[] origins = lineages[index].origins();
      parent += strides[index] * (origins == null ? state : dice.pick(origins, state * size, size));
    }
    return parent;
  }

  private Particle obtain() {
    return spare.isEmpty() ? factory.get() : spare.remove();
  }

  private void release(@Nullable Particle member) {
    if (member != null) {
      spare.add(member);
    }
  }

  @Override
  public void transfer(StateChannel channel) {
    born = channel.pass(born);
    count = channel.pass(count);
    Arrays.setAll(possible, index -> channel.pass(possible[index]));
    Arrays.stream(lineages).forEach(lineage -> lineage.transfer(channel));
    for (int at = 0; at < members.length; at++) {
      Particle member = members[at];
      if (channel.pass(member != null)) {
        member = member == null ? obtain() : member;
        member.transfer(channel);
        members[at] = member;
      } else {
        release(member);
        members[at] = null;
      }
    }
  }
}
