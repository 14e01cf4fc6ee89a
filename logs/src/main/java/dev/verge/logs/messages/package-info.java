/** What the formats that hold binary messages on topics share. */
@NullMarked
package dev.verge.logs.messages;

import org.jspecify.annotations.NullMarked;
