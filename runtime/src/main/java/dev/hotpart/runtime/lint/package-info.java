/** Internal. Judges templates, models and declared access patterns, with no application running. */
@NullMarked
package dev.hotpart.runtime.lint;

import org.jspecify.annotations.NullMarked;
