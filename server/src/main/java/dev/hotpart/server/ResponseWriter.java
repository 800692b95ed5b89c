package dev.hotpart.server;

import dev.hotpart.core.protocol.Response;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Turns replies into HTTP. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write fails its promise, and nothing is left to do after a close.
final class ResponseWriter {
    private static final int LINGER_SECONDS = 5;

    /** Netty copies what it is given to write, so a longer body is given a slice at a time. */
    private static final int SLICE_BYTES = 256 << 10;

    private ResponseWriter() {}

    static FullHttpResponse toHttp(Response response, HttpVersion version, boolean keepAlive) {
        FullHttpResponse http = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(response.status()),
                Unpooled.wrappedBuffer(response.body().array()),
                DefaultHttpHeadersFactory.headersFactory().newHeaders(),
                EmptyHttpHeaders.INSTANCE);
        // Netty writes a String a character at a time, and an AsciiString at once.
        response.headers().forEach((name, value) -> http.headers().add(new AsciiString(name), new AsciiString(value)));
        HttpUtil.setContentLength(http, response.body().length());
        HttpUtil.setKeepAlive(http.headers(), version, keepAlive);
        return http;
    }

    /** @param onProgress runs each time that the socket has taken a slice of a long reply */
    static ChannelFuture send(Channel channel, FullHttpResponse http, Runnable onProgress) {
        if (http.content().readableBytes() <= SLICE_BYTES) {
            return channel.writeAndFlush(http);
        }
        ChannelPromise sent = channel.newPromise();
        channel.write(
                new DefaultHttpResponse(http.protocolVersion(), http.status(), http.headers()), channel.voidPromise());
        sendRest(channel, http.content(), onProgress, sent);
        return sent;
    }

    private static void sendRest(Channel channel, ByteBuf body, Runnable onProgress, ChannelPromise sent) {
        if (body.readableBytes() <= SLICE_BYTES) {
            channel.writeAndFlush(new DefaultLastHttpContent(body), sent);
            return;
        }
        channel.writeAndFlush(new DefaultHttpContent(body.readRetainedSlice(SLICE_BYTES)))
                .addListener(slice -> {
                    if (slice.isSuccess()) {
                        onProgress.run();
                        sendRest(channel, body, onProgress, sent);
                    } else {
                        sent.setFailure(slice.cause());
                    }
                });
    }

    /**
     * Ends a connection whose client may still be sending. Closing a socket with unread input resets it, and the client
     * would see that in place of the reply, so the socket stays open for a moment while its input is discarded.
     */
    static void sendLast(Channel channel, Response response) {
        FullHttpResponse http = toHttp(response, HttpVersion.HTTP_1_1, false);
        if (http.status().equals(HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE)) {
            // As DynamoDB frames it.
            HttpUtil.setTransferEncodingChunked(http, true);
        }
        channel.writeAndFlush(http).addListener(sent -> ((DuplexChannel) channel).shutdownOutput());
        Future<?> deadline = channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> deadline.cancel(false));
    }
}
