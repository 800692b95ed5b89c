/** The public face of an instance of Hotpart inside a JVM. */
@NullMarked
package dev.hotpart.embedded;

import org.jspecify.annotations.NullMarked;
