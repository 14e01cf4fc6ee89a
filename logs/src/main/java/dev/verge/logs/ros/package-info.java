/** ROS 2 messages: their definitions, and their encoding as CDR. */
@NullMarked
package dev.verge.logs.ros;

import org.jspecify.annotations.NullMarked;
