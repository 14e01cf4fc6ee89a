/** A RoboMaster EP on changing ground, kept under a speed limit that depends on the ground. */
@NullMarked
package dev.verge.experiments.robot;

import org.jspecify.annotations.NullMarked;
