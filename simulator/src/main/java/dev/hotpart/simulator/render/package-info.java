/** Internal. Shows a forecast as text, Markdown, JSON or a web page. */
@NullMarked
package dev.hotpart.simulator.render;

import org.jspecify.annotations.NullMarked;
