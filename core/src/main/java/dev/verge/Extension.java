package dev.verge;

/**
 * A library of functions, atoms and temporal operators for specifications to use. A jar offers one
 * as a {@link java.util.ServiceLoader} service, for {@link Loader#extend} and the command line.
 */
@FunctionalInterface
public interface Extension {
  /** Adds the library's definitions to a loader. */
  void register(Loader loader);
}
