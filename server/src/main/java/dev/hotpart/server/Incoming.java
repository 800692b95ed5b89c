package dev.hotpart.server;

import dev.hotpart.core.json.ParsedSize;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A request whose body is still arriving. It takes memory for the bytes that have come, whatever its head promises. */
final class Incoming {
    /** An allowance for CBOR and forms, which have no punctuation to count. Their parsers have limits of their own. */
    private static final int PARSED_PER_OTHER_BYTE = 8;

    private final HttpRequest head;
    private final long mostBytes;
    private final Resources shared;

    /** Null where even the densest body of its length would make a small call. */
    private final @Nullable ParsedSize parsed;

    private MemoryPool.@Nullable Share share;
    private byte[] body = {};
    private int length;

    Incoming(HttpRequest head, Resources shared) {
        this.head = head;
        this.shared = shared;
        this.mostBytes =
                HttpUtil.isTransferEncodingChunked(head) ? Limits.BODY_BYTES : HttpUtil.getContentLength(head, 0L);
        this.parsed = mostBytes > shared.calls().smallBytes() / 8 / ParsedSize.MOST_PER_BYTE ? new ParsedSize() : null;
    }

    static Response tooLarge() {
        return Responses.problem(413, "A request may be at most " + (Limits.BODY_BYTES >> 20) + " MB");
    }

    HttpRequest head() {
        return head;
    }

    /** Whether the body is past the limit, or would be with so many more bytes. */
    boolean isTooLarge(int more) {
        return mostBytes > Limits.BODY_BYTES || (long) length + more > mostBytes;
    }

    /** Makes room for more of the body and returns true, or else calls back once there is some. */
    boolean makeRoom(int more, Runnable later) {
        long needed = (long) length + more;
        if (needed <= body.length) {
            return true;
        }
        int capacity = (int) Math.min(mostBytes, 2 * needed);
        if (needed > Limits.SMALL_BODY_BYTES) {
            share = share == null ? shared.uploads().newShare() : share;
            if (!share.growOrWait(capacity, later)) {
                return false;
            }
        }
        body = Arrays.copyOf(body, share == null ? Math.min(capacity, Limits.SMALL_BODY_BYTES) : capacity);
        return true;
    }

    void append(ByteBuf part) {
        int end = length + part.readableBytes();
        part.readBytes(body, length, part.readableBytes());
        if (parsed != null) {
            parsed.add(body, length, end);
        }
        length = end;
    }

    /** Roughly the heap that what has arrived will take once it is parsed. */
    long parsedBytes() {
        if (parsed == null) {
            return (long) ParsedSize.MOST_PER_BYTE * length;
        }
        boolean isJson = length == 0 || body[0] == '{';
        return Math.max(parsed.bytes(), isJson ? 0 : (long) PARSED_PER_OTHER_BYTE * length);
    }

    boolean keepsOthersWaiting() {
        return share != null && share.keepsOthersWaiting();
    }

    /** @throws IllegalArgumentException if the URI is malformed */
    HttpCall toCall() {
        body = length == body.length ? body : Arrays.copyOf(body, length);
        return new HttpCall(head, body);
    }

    void release() {
        if (share != null) {
            share.release();
        }
    }
}
