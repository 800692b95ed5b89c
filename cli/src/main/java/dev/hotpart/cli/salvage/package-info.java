/** Internal. Makes tables of the rows that were read from a damaged data folder, and says what became of each. */
@NullMarked
package dev.hotpart.cli.salvage;

import org.jspecify.annotations.NullMarked;
