package dev.verge.cli;

/** One of {@link Commands}, whose options picocli has filled in. */
interface VergeCommand {
  /** Returns the exit code. */
  int run(Terminal terminal) throws Exception;
}
