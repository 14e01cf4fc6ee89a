/**
 * What comparisons imply about one another, at one sample and across samples. Every doubt is
 * settled as "possible", which can delay a permanent verdict but never falsify one.
 */
@NullMarked
package dev.verge.arithmetic;

import org.jspecify.annotations.NullMarked;
