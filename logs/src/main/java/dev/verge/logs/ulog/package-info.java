/** PX4's ULog files, as its developer guide specifies them. */
@NullMarked
package dev.verge.logs.ulog;

import org.jspecify.annotations.NullMarked;
