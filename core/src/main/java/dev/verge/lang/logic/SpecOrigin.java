package dev.verge.lang.logic;

import java.util.Map;

/**
 * What a report tells of how a specification was written. No verdict depends on it.
 *
 * @param descriptions of the requirements and machines, by name; empty for one that has none
 * @param constants the value of each {@code const} as text, in seconds and SI units
 * @param sources by name, the specification's text and then that of each library and file that it
 *     reads, letter for letter as stored
 */
public record SpecOrigin(
    Map<String, String> descriptions, Map<String, String> constants, Map<String, String> sources) {}
