package dev.hotpart.server;

import dev.hotpart.core.memory.HeapShare;
import java.time.Duration;

/**
 * What keeps a server's memory bounded, whatever its clients do.
 *
 * @param uploadBytes for the bodies of requests, besides one that may pass it
 * @param callBytes for calls that are running, and replies that are not yet sent
 * @param idle how long a connection may go without a request
 * @param transfer how long a client has to send a body, or to take a reply
 * @param stall how long a client may hold memory that others wait for, without sending or taking anything
 */
record Limits(int connections, long uploadBytes, long callBytes, Duration idle, Duration transfer, Duration stall) {
    static final int BODY_BYTES = 16 << 20;

    /** For the request line, and again for the headers. */
    static final int HEAD_BYTES = 16 << 10;

    /** A larger body takes so long to parse that other connections would notice, so it goes to a worker. */
    static final int BRIEF_BODY_BYTES = 512 << 10;

    /** A body or reply this small counts as part of its connection, and never waits for memory. */
    static final int SMALL_BODY_BYTES = 8 << 10;

    /** The most that a connection holds without counting it: one read from its socket, a head and a small body. */
    private static final int CONNECTION_BYTES = 80 << 10;

    static Limits forThisHeap() {
        return new Limits(
                (int) Math.min(4_096, Runtime.getRuntime().maxMemory() / CONNECTION_BYTES),
                HeapShare.UPLOADS.bytes(),
                HeapShare.CALLS.bytes(),
                Duration.ofMinutes(2),
                Duration.ofMinutes(1),
                Duration.ofSeconds(5));
    }
}
