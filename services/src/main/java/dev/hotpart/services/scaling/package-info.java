/**
 * Internal. Application Auto Scaling, for tables and GSIs. {@code ScalableTarget} and the records in it are stored, so
 * the names of their components are a format.
 */
@NullMarked
package dev.hotpart.services.scaling;

import org.jspecify.annotations.NullMarked;
