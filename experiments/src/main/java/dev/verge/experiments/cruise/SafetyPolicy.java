package dev.verge.experiments.cruise;

import dev.verge.Loader;
import dev.verge.Specification;
import java.nio.file.Path;
import java.util.function.Supplier;

/** What watches over the cruise control. */
enum SafetyPolicy {
  NONE("no monitor"),
  BLIND("blind"),
  AWARE("aware"),
  RISK("risk"),
  ICE("as if on ice"),
  SHIELD("shield"),
  ORACLE("oracle");

  final String label;

  SafetyPolicy(String label) {
    this.label = label;
  }

  /** Loads its specification from the folder of examples, and makes a supervisor for each drive. */
  Supplier<Supervisor> load(Path folder) {
    return switch (this) {
      case NONE -> () -> (drive, readings, command) -> command;
      case BLIND -> monitors(Specification.load(folder.resolve("blind.verge")));
      case AWARE -> monitors(Specification.load(folder.resolve("aware.verge")));
      case RISK -> monitors(Specification.load(folder.resolve("risk.verge")));
      case ICE ->
          monitors(
              new Loader()
                  .set("mu", String.valueOf(RoadIndex.ICE.mu))
                  .load(folder.resolve("blind.verge")));
      case SHIELD -> monitors(Specification.load(folder.resolve("shield.verge")));
      case ORACLE -> BrakingOracle::new;
    };
  }

  private static Supplier<Supervisor> monitors(Specification specification) {
    return () -> new BrakingMonitor(specification);
  }
}
