/** Parquet files, through Hardwood. */
@NullMarked
package dev.verge.logs.parquet;

import org.jspecify.annotations.NullMarked;
