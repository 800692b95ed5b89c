/** Internal. Formats numbers, users' text, charts and documents for a terminal, Markdown or HTML. */
@NullMarked
package dev.hotpart.insight.text;

import org.jspecify.annotations.NullMarked;
