package dev.hotpart.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.memory.MemoryShortage;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import dev.hotpart.server.http.Route;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Answers the requests of one connection, one at a time. While it cannot take more, it stops reading from the socket,
 * so the client waits and memory stays bounded. Brief calls run on the event loop, which saves two thread switches; the
 * rest run on a worker. All state belongs to the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Connection extends ChannelInboundHandlerAdapter {
    private enum State {
        /** Taking in a request, or waiting for one. */
        READING,
        /** Waiting for memory, for more of the body or for the call. */
        QUEUED,
        WORKING,
        /** Sending a reply, or holding it back for its scripted latency. */
        SENDING,
        ENDED
    }

    private final Channel channel;
    private final Resources shared;
    private final Dispatcher dispatcher;
    private final ClientTimeouts timeouts;
    private final Deque<HttpObject> unread = new ArrayDeque<>(2);

    private State state = State.READING;
    private @Nullable Incoming request;
    private CallPools.@Nullable Claim claim;
    private MemoryPool.@Nullable Share unsentReply;
    private boolean isReading;
    private boolean hasLeft;
    private @Nullable Future<?> delay;

    Connection(Channel channel, Resources shared, Dispatcher dispatcher) {
        this.channel = channel;
        this.shared = shared;
        this.dispatcher = dispatcher;
        this.timeouts = new ClientTimeouts(channel, shared.limits(), this::keepsOthersWaiting);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (shared.connect()) {
            timeouts.awaitRequest();
        } else {
            end(new ApiException(
                    ErrorType.SERVICE_UNAVAILABLE,
                    "Hotpart already has its limit of " + shared.limits().connections() + " connections"));
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        unread.add((HttpObject) message);
        read();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        // A request that waits for a worker still takes memory, so it keeps its place until it is answered.
        if (state != State.WORKING) {
            leave();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Throwable root = requireNonNullElse(cause.getCause(), cause);
        if (root instanceof Error fatal) {
            dispatcher.fail(fatal);
        } else if (!(cause instanceof IOException || root instanceof SSLException) && channel.isActive()) {
            LoggerFactory.getLogger(Connection.class).warn("Closing a connection", cause);
        }
        channel.close();
    }

    private void read() {
        if (isReading) {
            return;
        }
        isReading = true;
        try {
            while (!unread.isEmpty() && (state == State.READING || state == State.ENDED)) {
                if (state == State.ENDED || accept(unread.element())) {
                    ReferenceCountUtil.release(unread.remove());
                }
            }
        } finally {
            isReading = false;
        }
        channel.config().setAutoRead(unread.isEmpty());
    }

    /** False if the part has to wait for memory. */
    private boolean accept(HttpObject part) {
        if (part.decoderResult().isFailure()) {
            end(notHttp());
        } else if (part instanceof HttpRequest head) {
            begin(new Incoming(head, shared));
        } else {
            return receive(requireNonNull(request), (HttpContent) part);
        }
        return true;
    }

    private void begin(Incoming incoming) {
        request = incoming;
        timeouts.awaitBody();
        if (incoming.isTooLarge(0)) {
            end(Incoming.tooLarge());
        } else if (HttpUtil.is100ContinueExpected(incoming.head())) {
            channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    private boolean receive(Incoming incoming, HttpContent part) {
        int bytes = part.content().readableBytes();
        if (incoming.isTooLarge(bytes)) {
            end(Incoming.tooLarge());
            return true;
        }
        if (!incoming.makeRoom(bytes, () -> afterQueueing(this::resumeReading))) {
            state = State.QUEUED;
            timeouts.suspend();
            return false;
        }
        incoming.append(part.content());
        if (incoming.parsedBytes() > shared.calls().mostBytes()) {
            end(MemoryShortage.tooLarge(shared.calls().mostBytes()));
        } else if (part instanceof LastHttpContent) {
            admit(incoming);
        } else {
            timeouts.received(bytes);
        }
        return true;
    }

    private void resumeReading() {
        state = State.READING;
        timeouts.resumeBody();
        read();
    }

    private void admit(Incoming incoming) {
        HttpCall call;
        try {
            call = incoming.toCall();
        } catch (IllegalArgumentException malformedUri) {
            end(notHttp());
            return;
        }
        Route route = dispatcher.route(call);
        CallPools.Claim memory = shared.calls().claim(incoming.parsedBytes(), route.usualBytes(call));
        call.reserve(memory);
        claim = memory;
        state = State.QUEUED;
        timeouts.suspend();
        Runnable answer = () -> answer(incoming.head(), route, call);
        if (memory.takeOrWait(() -> afterQueueing(answer))) {
            answer.run();
        }
    }

    private void answer(HttpRequest head, Route route, HttpCall call) {
        state = State.WORKING;
        Response brief = call.body().length <= Limits.BRIEF_BODY_BYTES && route.isBrief(call)
                ? dispatcher.answerIfBrief(route, call)
                : null;
        if (brief != null) {
            keepOnly(brief);
            // The loop first answers every other request that is ready, so that replies leave together and wake their
            // clients once.
            onLoop(() -> reply(head, brief));
        } else if (!shared.work(() -> {
            Response response = dispatcher.answer(route, call);
            onLoop(() -> {
                keepOnly(response);
                reply(head, response);
            });
        })) {
            state = State.ENDED;
            channel.close();
        }
    }

    private void keepOnly(Response response) {
        unsentReply = requireNonNull(claim).exchangeFor(response.body().length());
        claim = null;
        releaseRequest();
    }

    private void reply(HttpRequest head, Response response) {
        if (!channel.isActive()) {
            leave();
            return;
        }
        state = State.SENDING;
        if (response.latencyMillis() == 0) {
            send(head, response);
        } else {
            delay = channel.eventLoop()
                    .schedule(guarded(() -> send(head, response)), response.latencyMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void send(HttpRequest head, Response response) {
        boolean keepAlive = HttpUtil.isKeepAlive(head);
        ChannelFuture sent = ResponseWriter.send(
                channel, ResponseWriter.toHttp(response, head.protocolVersion(), keepAlive), timeouts::sent);
        if (sent.isDone()) {
            afterSending(sent, keepAlive);
        } else {
            timeouts.awaitTakingOfReply(unsentReply != null);
            sent.addListener(
                    done -> guarded(() -> afterSending(sent, keepAlive)).run());
        }
    }

    private void afterSending(ChannelFuture sent, boolean keepAlive) {
        releaseMemory();
        if (sent.isSuccess() && keepAlive && !hasLeft) {
            state = State.READING;
            timeouts.awaitRequest();
        } else {
            state = State.ENDED;
            channel.close();
        }
        if (sent.cause() instanceof Error fatal) {
            dispatcher.fail(fatal);
        }
        read();
    }

    private void end(ApiException refusal) {
        end(Responses.error(refusal.type().httpStatus(), DynamoDb.CONTENT_TYPE, refusal));
    }

    private void end(Response last) {
        state = State.ENDED;
        timeouts.suspend();
        releaseMemory();
        ResponseWriter.sendLast(channel, last);
    }

    private void leave() {
        if (hasLeft) {
            return;
        }
        hasLeft = true;
        state = State.ENDED;
        timeouts.end();
        if (delay != null) {
            delay.cancel(false);
        }
        releaseMemory();
        read();
        shared.disconnect();
    }

    private boolean keepsOthersWaiting() {
        return (request != null && request.keepsOthersWaiting())
                || (unsentReply != null && unsentReply.keepsOthersWaiting());
    }

    private void releaseRequest() {
        if (request != null) {
            request.release();
            request = null;
        }
    }

    private void releaseMemory() {
        releaseRequest();
        if (claim != null) {
            claim.release();
            claim = null;
        }
        if (unsentReply != null) {
            unsentReply.release();
            unsentReply = null;
        }
    }

    /** The connection may have ended while it waited. */
    private void afterQueueing(Runnable next) {
        onLoop(() -> {
            if (state == State.QUEUED) {
                next.run();
            }
        });
    }

    private void onLoop(Runnable task) {
        try {
            channel.eventLoop().execute(guarded(task));
        } catch (RejectedExecutionException stopped) {
            // The server has closed, and this connection with it.
        }
    }

    /** Netty would only log what a task throws, and leave the connection hanging. */
    private Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error failure) {
                channel.pipeline().fireExceptionCaught(failure);
            }
        };
    }

    private static Response notHttp() {
        return Responses.problem(400, "The request is not valid HTTP");
    }
}
