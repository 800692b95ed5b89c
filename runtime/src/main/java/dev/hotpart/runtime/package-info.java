/** Internal. Wires one instance together. */
@NullMarked
package dev.hotpart.runtime;

import org.jspecify.annotations.NullMarked;
