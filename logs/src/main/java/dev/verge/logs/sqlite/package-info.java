/** ROS 2 bags stored in SQLite. */
@NullMarked
package dev.verge.logs.sqlite;

import org.jspecify.annotations.NullMarked;
