/** JSON objects as rows: a line each, in an array, or in messages. */
@NullMarked
package dev.verge.logs.json;

import org.jspecify.annotations.NullMarked;
