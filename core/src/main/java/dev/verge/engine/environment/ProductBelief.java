package dev.verge.engine.environment;

import dev.verge.VergeException;
import dev.verge.engine.signal.Stage;
import dev.verge.engine.state.StateChannel;
import dev.verge.engine.term.Cells;
import dev.verge.engine.term.RoutineEvaluation;
import dev.verge.lang.text.Spelling;
import java.util.List;
import java.util.stream.IntStream;

/** One run's distribution over the states of a {@link ProductChain}, which weighs an exact risk. */
final class ProductBelief {
  /** Bounds that differ by less than this share differ by rounding. */
  private static final double ROUNDING = 1e-12;

  final ForwardFilter[] filters;
  final JointStateDigit[] axes;
  final RestartingMonitor phases;

  /** Where the triggers begin among a sample's letters, and where they end. */
  final int firstTrigger;

  final int length;

  private final String requirement;
  private final ProductChain product;
  private final int width;
  private final PhaseProbabilities shares;
  private final double[] belief;

  /** By environment, its state in each situation. */
  private final int[][] states;

  /** Whether some of the phases may have been met only by other runs. */
  private boolean mixed;

  ProductBelief(String requirement, ProductChain product) {
    this.requirement = requirement;
    this.product = product;
    width = product.leaves().size();
    filters = new ForwardFilter[product.environments.size()];
    axes = new JointStateDigit[filters.length];
    states = new int[filters.length][];
    int triggers = 0;
    for (int index = 0, stride = 1; index < axes.length; stride *= axes[index++].size()) {
      axes[index] = new JointStateDigit(product.environments.get(index).states().size(), stride);
      states[index] = IntStream.range(0, product.situations).map(axes[index]::state).toArray();
      triggers += MarkovChain.triggers(product.environments.get(index)).size();
    }
    firstTrigger = product.situations * width;
    length = firstTrigger + triggers;
    belief = new double[product.situations];
    phases = product.newPhases();
    shares = new PhaseProbabilities(product.situations);
  }

  void connect(List<Stage> earlier) {
    for (Stage stage : earlier) {
      if (stage instanceof ForwardFilter filter
          && product.environments.contains(filter.environment)) {
        filters[product.environments.indexOf(filter.environment)] = filter;
        if (product.remembers()) {
          filter.belief.trace();
        }
      }
    }
  }

  RiskTable newTable() {
    return new RiskTable(belief.length, width, length);
  }

  /** Follows the filters to the sample that they have just taken. */
  void follow() {
    for (int index = 0; index < filters.length; index++) {
      if (filters[index].moved()) {
        shares.inherit(axes[index], filters[index].belief.origins());
      }
    }
    for (int situation = 0; situation < belief.length; situation++) {
      double probability = 1;
      for (int index = 0; index < filters.length; index++) {
        probability *= filters[index].belief.probabilities[states[index][situation]];
      }
      belief[situation] = probability;
    }
  }

  /** Puts each situation in turn in the environments' state cells, and notes its letter. */
  void readLetters(RoutineEvaluation leaves, Cells cells, int[] stateCells, byte[] letters) {
    int at = 0;
    for (int situation = 0; situation < belief.length; situation++) {
      for (int index = 0; index < stateCells.length; index++) {
        cells.words[stateCells[index]] = states[index][situation];
      }
      leaves.run();
      for (int leaf = 0; leaf < width; leaf++) {
        letters[at++] = Ternary.of(leaves.lower()[leaf], leaves.upper()[leaf]);
      }
    }
  }

  /**
   * If other runs may have taken the phases beyond their limit, keeps only this run's. Returns
   * whether it did, so that the tables must be made again.
   */
  boolean makeRoom() {
    boolean crowded = mixed && phases.isBeyondLimit();
    if (crowded) {
      mixed = false;
      shares.dropOthers(phases);
    }
    return crowded;
  }

  /** Brings a table up to date with the phases, afresh if that took them beyond their limit. */
  void tabulate(RiskTable table) {
    do {
      table.tabulate(phases);
    } while (makeRoom());
  }

  /** The risk by the present sample's table; NaN if missing data could change it. */
  double risk(RiskTable outlook, long time) {
    double high = expected(outlook.high);
    boolean known = !outlook.doubtful || high - expected(outlook.low) <= ROUNDING * high;
    if (!known && phases.isBeyondLimit()) {
      throw new VergeException(
          "the risk of '"
              + requirement
              + "' cannot be computed at time "
              + Spelling.seconds(time)
              + ": its monitor has more than "
              + phases.limit()
              + " states; use fewer past operators, or a window such as O[0, 2s] in place of a"
              + " chain of Y");
    }
    return known ? high : Double.NaN;
  }

  /** The mean under the joint belief. Dividing by its total makes a certainty exactly 1. */
  private double expected(double[][] risks) {
    double sum = 0;
    double total = 0;
    for (int index = 0; index < shares.count(); index++) {
      double[] share = shares.of(shares.phase(index));
      double[] risk = risks[shares.phase(index)];
      for (int situation = 0; situation < belief.length; situation++) {
        double probability = belief[situation] * share[situation];
        sum += probability * risk[situation];
        total += probability;
      }
    }
    return sum / total;
  }

  /** The monitor reads the sample that has this table. */
  void advance(RiskTable outlook) {
    shares.advance(outlook);
  }

  void transfer(StateChannel channel) {
    shares.transfer(channel, phases);
    mixed = true;
  }
}
