package dev.verge.experiments.cruise;

import dev.verge.VergeException;
import dev.verge.experiments.results.ChartFigure;
import dev.verge.experiments.results.FolderOptions;
import dev.verge.experiments.results.ResultTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command that lets an optimiser attack each monitor of the cruise-control study. */
@Command(name = "attack", description = "Search the ranges of cruise --hard for a collision.")
public final class AttackExperiment implements Callable<Integer> {
  @Mixin private FolderOptions folders = new FolderOptions();

  @Option(
      names = "--simulations",
      paramLabel = "N",
      description = "The most for each monitor (default: 5000).")
  private int simulations = 5000;

  @Option(names = "--seed", paramLabel = "N", description = "The optimiser's (default: 0).")
  private long seed;

  @Override
  public Integer call() throws IOException {
    if (simulations < 1) {
      throw new VergeException("--simulations must be at least 1");
    }
    ResultTable table = new ResultTable("Monitor", "Simulations", "Collision", "Least gap, m");
    List<ChartFigure.Line> progress = new ArrayList<>();
    List<ChartFigure.Line> closest = new ArrayList<>();
    for (SafetyPolicy policy : SafetyPolicy.values()) {
      CollisionSearch search =
          new CollisionSearch(policy.load(folders.examples().resolve("cruise")), simulations, seed);
      FollowerDrive drive = search.closest();
      table.add(
          policy.label,
          search.leastGaps().size(),
          drive.collided() ? "found" : "none",
          ResultTable.round(drive.leastGap(), 2));
      double[] gaps = search.leastGaps().stream().mapToDouble(gap -> gap).toArray();
      progress.add(ChartFigure.Line.evenly(policy.label, 1, gaps));
      closest.add(ChartFigure.Line.evenly(policy.label, Scenario.STEP, drive.gaps()));
    }
    folders.write(
        "attack",
        table,
        new ChartFigure()
            .lines("Least gap found so far", "simulations", "m", progress)
            .lines("Gap in each monitor's closest drive", "s", "m", closest));
    return 0;
  }
}
