/**
 * What a reviewer asks of a check: the matrix of requirements by logs, the changes since a
 * baseline, and the record of what was judged. {@link dev.verge.runner.evidence.Evidence} joins
 * them to the reports.
 */
@NullMarked
package dev.verge.runner.evidence;

import org.jspecify.annotations.NullMarked;
