/**
 * Benchmarks, run by name through {@link dev.verge.bench.Workloads}. Each goes through the public
 * API, from specification text, and produces every value.
 */
@NullMarked
package dev.verge.bench;

import org.jspecify.annotations.NullMarked;
