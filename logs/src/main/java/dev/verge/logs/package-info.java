/**
 * Turns recordings and live streams into samples. Start at {@link dev.verge.logs.Logs}. Bad input
 * raises a {@link dev.verge.VergeException} that names the file, the line and the cause.
 */
@NullMarked
package dev.verge.logs;

import org.jspecify.annotations.NullMarked;
