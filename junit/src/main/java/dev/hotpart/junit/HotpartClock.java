package dev.hotpart.junit;

import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;

/** A clock for an application that outlives a test, as a cached Spring context does. */
public final class HotpartClock {
    private HotpartClock() {}

    /**
     * The clock, in UTC, of the instance to which {@link HotpartTest#endpointProperty}'s URL leads at each moment.
     * Between such tests it gives the real time.
     */
    public static Clock ofRunningTest() {
        InstantSource source = PublishedEndpoint::now;
        return source.withZone(ZoneOffset.UTC);
    }
}
