/** Internal. Reads {@code hotpart.yaml}. */
@NullMarked
package dev.hotpart.runtime.config;

import org.jspecify.annotations.NullMarked;
