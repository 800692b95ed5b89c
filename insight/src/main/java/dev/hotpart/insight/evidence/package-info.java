/**
 * Internal. The inputs of the advisor's rules, and the totals that several of them share. None of it is thread-safe.
 */
@NullMarked
package dev.hotpart.insight.evidence;

import org.jspecify.annotations.NullMarked;
