package dev.hotpart.proxy;

import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.table.TableArn;
import dev.hotpart.core.wire.Output;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fetches the definition of an upstream table when it is first needed, and again once that copy is a minute old. */
final class Mirror {
    private static final long FRESH_MILLIS = 60_000;

    private final Engine engine;
    private final Upstream upstream;
    private final MirroredTables tables;
    private final Map<String, Long> fetched = new ConcurrentHashMap<>();

    Mirror(Engine engine, Upstream upstream) {
        this.engine = engine;
        this.upstream = upstream;
        this.tables = new MirroredTables(engine);
    }

    /** For after a call that may have changed a definition. */
    void expireAll() {
        fetched.clear();
    }

    /** Brings one table up to date. A table that cannot be described is left as it was. */
    void refresh(String nameOrArn) {
        String name = TableArn.nameIn(nameOrArn);
        if (isFresh(name)) {
            return;
        }
        synchronized (this) {
            if (isFresh(name)) {
                return;
            }
            Output request = Output.of("TableName", nameOrArn);
            Response described = OwnCalls.send(upstream, "DescribeTable", request);
            ErrorType error = UpstreamReply.errorOf(described);
            if (error == null) {
                tables.put(name, UpstreamTable.of(described, OwnCalls.send(upstream, "DescribeTimeToLive", request)));
            } else if (error == ErrorType.RESOURCE_NOT_FOUND) {
                tables.remove(name);
            }
            if (error == null || error == ErrorType.ACCESS_DENIED) {
                fetched.put(name, engine.timeline().now());
            }
        }
    }

    private boolean isFresh(String name) {
        Long time = fetched.get(name);
        return time != null && engine.timeline().now() - time < FRESH_MILLIS;
    }
}
