/** The folders that rosbag2 records: a list of files, and the files of a bag that may be split. */
@NullMarked
package dev.verge.logs.rosbag;

import org.jspecify.annotations.NullMarked;
