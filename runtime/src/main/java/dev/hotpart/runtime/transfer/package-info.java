/** Internal. Moves tables and items between files and a DynamoDB, in this process or anywhere else. */
@NullMarked
package dev.hotpart.runtime.transfer;

import org.jspecify.annotations.NullMarked;
