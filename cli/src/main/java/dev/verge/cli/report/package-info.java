/**
 * What the commands found, and its forms. A report of recorded logs reads {@link
 * dev.verge.cli.report.Findings}; a live one is an {@link dev.verge.cli.report.EventWriter}.
 */
@NullMarked
package dev.verge.cli.report;

import org.jspecify.annotations.NullMarked;
