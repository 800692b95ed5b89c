/** Internal. CloudWatch's operations on metrics, alarms and Contributor Insights rules. */
@NullMarked
package dev.hotpart.services.cloudwatch;

import org.jspecify.annotations.NullMarked;
