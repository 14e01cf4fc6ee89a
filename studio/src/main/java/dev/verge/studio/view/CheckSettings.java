package dev.verge.studio.view;

import dev.verge.Loader;
import dev.verge.Options;
import dev.verge.logs.LogOptions;
import dev.verge.runner.report.CheckResults;
import dev.verge.runner.report.PassPolicy;

/** What some options of {@code verge check} come to. The command line reads them for the studio. */
public interface CheckSettings {
  /** A new loader, with the constants and extensions. */
  Loader loader();

  LogOptions reading();

  /** Options whose context is still empty. */
  Options options();

  PassPolicy policy();

  /** Applies what concerns all the runs together. */
  CheckResults assess(CheckResults findings);
}
