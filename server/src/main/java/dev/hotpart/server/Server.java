package dev.hotpart.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Route;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** An HTTP server that is listening. Closing it leaves its {@link Instance} open. */
public final class Server implements AutoCloseable {
    private static final Duration STOP_TIME = Duration.ofSeconds(5);
    private static final int CHUNK_BYTES = 64 << 10;

    /** No limit is needed, since a connection stops reading from its socket while it has requests to answer. */
    private static final int MOST_PIPELINED = Integer.MAX_VALUE;

    private final ServerOptions options;
    private final Dispatcher dispatcher;
    private final Resources resources;

    /** Half of the cores. The clients usually share the machine, and a loop that is kept busy wakes less often. */
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            new DefaultThreadFactory("hotpart-io"),
            NioIoHandler.newFactory());

    private final ChannelFuture bound;
    private volatile boolean isClosing;

    private Server(List<Route> routes, ServerOptions options, Limits limits) {
        this.options = options;
        this.dispatcher = new Dispatcher(routes, options);
        this.resources = new Resources(limits);
        this.bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        serve(channel);
                    }
                })
                .bind(options.address())
                .awaitUninterruptibly();
        // Netty only logs the death of a loop, whose connections would never be answered again.
        loops.forEach(loop -> loop.terminationFuture().addListener(ended -> {
            if (!isClosing) {
                dispatcher.fail(new InternalError("A thread that serves connections has ended"));
            }
        }));
    }

    /** @throws IOException if it cannot listen on the address, as when the port is in use */
    public static Server start(Instance instance, ServerOptions options) throws IOException {
        return start(Routes.of(instance, options), options, Limits.forThisHeap());
    }

    static Server start(List<Route> routes, ServerOptions options, Limits limits) throws IOException {
        Server server = new Server(routes, options, limits);
        Throwable failure = server.bound.cause();
        if (failure != null) {
            server.close();
            throw failure instanceof IOException cannotListen ? cannotListen : new IOException(failure);
        }
        return server;
    }

    /** Answers one request with no socket, which loads what serving needs while another thread reads the options. */
    public static void preload() {
        EmbeddedChannel channel = new EmbeddedChannel(new HttpServerCodec());
        channel.writeInbound(Unpooled.copiedBuffer(
                "POST / HTTP/1.1\r\nX-Amz-Target: DynamoDB_20120810.ListTables\r\nDate: now\r\nAuthorization: AWS4- Credential=a Signature=b SignedHeaders=c\r\n\r\n",
                UTF_8));
        try (Instance scratch = Instance.builder().build()) {
            Response reply = scratch.handle(new HttpCall(channel.readInbound(), "{}".getBytes(UTF_8)));
            channel.writeOutbound(ResponseWriter.toHttp(reply, HttpVersion.HTTP_1_1, true));
        } finally {
            channel.finishAndReleaseAll();
        }
    }

    public URI endpoint() {
        int port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        try {
            return new URI(
                    options.tls() == null ? "http" : "https",
                    null,
                    options.address().getHostString(),
                    port,
                    null,
                    null,
                    null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Hands later requests, on open connections too, to another instance. */
    public void switchTo(Instance instance) {
        dispatcher.switchTo(Routes.of(instance, options));
    }

    /** Stops listening, lets the calls that are running finish, and closes the connections. */
    @Override
    public void close() {
        isClosing = true;
        bound.channel().close().awaitUninterruptibly();
        resources.finishWork(STOP_TIME);
        // Closing a loop closes its connections first, so the replies that the workers left with it go out before that.
        loops.forEach(loop -> {
            if (!loop.isShuttingDown()) {
                loop.submit(() -> {}).awaitUninterruptibly();
            }
        });
        loops.shutdownGracefully(0, STOP_TIME.toSeconds(), TimeUnit.SECONDS).awaitUninterruptibly();
        dispatcher.close();
    }

    private void serve(Channel channel) {
        if (options.tls() != null) {
            options.tls().secure(channel);
        }
        HttpDecoderConfig http = new HttpDecoderConfig()
                .setMaxInitialLineLength(Limits.HEAD_BYTES)
                .setMaxHeaderSize(Limits.HEAD_BYTES)
                .setMaxChunkSize(CHUNK_BYTES);
        channel.pipeline()
                .addLast(new HttpServerCodec(http, MOST_PIPELINED), new Connection(channel, resources, dispatcher));
    }
}
