/**
 * The only classes that the monitored program's class loader loads. They depend on the JDK alone.
 */
@NullMarked
package dev.verge.agent.hook;

import org.jspecify.annotations.NullMarked;
