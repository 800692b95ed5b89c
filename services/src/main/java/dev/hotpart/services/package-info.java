/** Internal. The AWS services that stand beside DynamoDB, and Prometheus. None is loaded until it is called. */
@NullMarked
package dev.hotpart.services;

import org.jspecify.annotations.NullMarked;
