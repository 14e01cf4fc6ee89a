/** The studio's web server. It judges nothing itself: a worker process does. */
@NullMarked
package dev.verge.studio.server;

import org.jspecify.annotations.NullMarked;
