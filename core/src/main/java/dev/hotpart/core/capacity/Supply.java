package dev.hotpart.core.capacity;

/** The greatest steady rate that a limit lets through for an interval, and the cause of the throttles beyond it. */
public record Supply(double unitsPerSecond, Throttle.Cause cause) {}
