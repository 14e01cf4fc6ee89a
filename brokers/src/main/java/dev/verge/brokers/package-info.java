/** Messages from and to brokers. It knows nothing of what they hold. */
@NullMarked
package dev.verge.brokers;

import org.jspecify.annotations.NullMarked;
