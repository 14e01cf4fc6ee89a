/** What {@code verge fleet} asks of the module that holds Flink, which no other command loads. */
@NullMarked
package dev.verge.cli.fleet;

import org.jspecify.annotations.NullMarked;
