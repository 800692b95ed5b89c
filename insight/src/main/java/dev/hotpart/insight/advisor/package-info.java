/** Internal. Passes calls, definitions and items to the rules, and makes a report of what they find. */
@NullMarked
package dev.hotpart.insight.advisor;

import org.jspecify.annotations.NullMarked;
