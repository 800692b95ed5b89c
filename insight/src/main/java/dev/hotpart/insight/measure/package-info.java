/** What the calls of one block of a test cost. */
@NullMarked
package dev.hotpart.insight.measure;

import org.jspecify.annotations.NullMarked;
