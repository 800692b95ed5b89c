package dev.hotpart.bench.speed;

import dev.hotpart.runtime.Instance;
import dev.hotpart.runtime.InstanceBuilder;
import dev.hotpart.server.Server;
import dev.hotpart.server.ServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * A server without the advisor and metrics on the first port given, and one with them on the second. They share a JVM,
 * since two JVMs that run the same code differ by as much as is being measured.
 */
public final class TwinServers {
    private TwinServers() {}

    public static void main(String[] ports) throws IOException {
        // As the hotpart command has it.
        System.setProperty("io.netty.leakDetection.level", "disabled");
        serve(Instance.builder().unwatched(), ports[0]);
        serve(Instance.builder(), ports[1]);
    }

    private static void serve(InstanceBuilder instance, String port) throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
        Server.start(instance.build(), new ServerOptions(address, List.of(), List.of(), List.of(), null));
    }
}
