package dev.hotpart.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.store.MemoryStore;
import dev.hotpart.core.store.Store;
import dev.hotpart.proxy.ProxySettings;
import dev.hotpart.proxy.Upstream;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where the data is not the instance's alone, it has no sandboxes. */
class SandboxRefusalsTest {
    private static final SandboxOptions USUAL =
            new SandboxOptions(null, null, null, null, null, null, null, null, null, null, null, null);

    @Test
    void aProxySaysSo() {
        Upstream unused = new Upstream() {
            @Override
            public URI url() {
                return URI.create("http://127.0.0.1:1");
            }

            @Override
            public Response send(Map<String, String> headers, byte[] body) {
                throw new AssertionError("The upstream was called");
            }
        };
        assertRefused(Instance.builder().proxy(new ProxySettings(unused, false, 0)), "A proxy has no sandboxes");
    }

    @Test
    void aClusterSaysSo() {
        Store rows = new MemoryStore();
        Store shared = (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (store, method, arguments) ->
                        method.getName().equals("isShared") ? true : method.invoke(rows, arguments));
        assertRefused(Instance.builder().store(() -> shared), "A cluster has no sandboxes");
    }

    private static void assertRefused(InstanceBuilder builder, String message) {
        try (Instance instance = builder.build()) {
            assertThatThrownBy(() -> instance.sandboxes().open(USUAL)).hasMessageContaining(message);
        }
    }
}
