/** Internal. What every route is written against. */
@NullMarked
package dev.hotpart.server.http;

import org.jspecify.annotations.NullMarked;
