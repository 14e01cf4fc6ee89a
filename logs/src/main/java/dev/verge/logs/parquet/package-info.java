/**
 * Parquet files. Pages are expanded ahead into buffers that are used again, and decoded straight
 * into rows. No length in a file is trusted further than the bytes that are there.
 */
@NullMarked
package dev.verge.logs.parquet;

import org.jspecify.annotations.NullMarked;
