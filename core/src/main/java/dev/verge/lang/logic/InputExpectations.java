package dev.verge.lang.logic;

import dev.verge.Signal;
import dev.verge.lang.text.SpecificationNames;
import java.util.List;
import java.util.Map;

/**
 * What a specification expects of its inputs beyond their types. A log that does not meet it is
 * refused.
 *
 * @param values the only texts that an input may have, for each that names them
 * @param si for each input that must be in SI units and declares no unit, why it must, in words
 *     that follow its name
 * @param outlines by set, those of the fields x, y, heading, length and width that it declares,
 *     whether or not anything reads them
 */
public record InputExpectations(
    Map<String, List<String>> values,
    Map<String, String> si,
    SpecificationNames names,
    Map<String, List<Signal>> outlines) {}
