/** Internal. Forwards calls to another DynamoDB, and works out from each request and its reply what it did. */
@NullMarked
package dev.hotpart.proxy;

import org.jspecify.annotations.NullMarked;
