/** The routes under /_hotpart/, by which a test steers a server or a sandbox. */
@NullMarked
package dev.hotpart.server.control;

import org.jspecify.annotations.NullMarked;
