package dev.hotpart.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.operation.control.TableDefinitions;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.table.Catalog;
import dev.hotpart.core.table.GlobalIndex;
import dev.hotpart.core.table.Index;
import dev.hotpart.core.table.LocalIndex;
import dev.hotpart.core.table.Status;
import dev.hotpart.core.table.Table;
import dev.hotpart.core.table.TableArn;
import dev.hotpart.core.table.TableIdentity;
import dev.hotpart.core.table.TimeToLive;
import dev.hotpart.core.wire.Output;
import dev.hotpart.formats.Documents;
import dev.hotpart.formats.Node;
import dev.hotpart.formats.definition.Definitions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the definitions of the upstream's tables in the local catalog, each from when it is first needed. A table and
 * its indexes keep their key spaces from one version to the next, since those are what evidence is filed under.
 */
final class Mirror {
    private static final long FRESH_MILLIS = 60_000;

    private final Engine engine;
    private final Upstream upstream;
    private final Map<String, Long> fetched = new ConcurrentHashMap<>();

    Mirror(Engine engine, Upstream upstream) {
        this.engine = engine;
        this.upstream = upstream;
    }

    /** For after a call that may have changed a definition. */
    void doubt() {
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
            Response described = ask(upstream, "DescribeTable", Output.of("TableName", nameOrArn));
            ErrorType error = Reply.errorOf(described);
            if (error == null) {
                take(name, parse(described), timeToLive(nameOrArn));
            } else if (error == ErrorType.RESOURCE_NOT_FOUND) {
                remove(name);
            }
            if (error == null || error == ErrorType.ACCESS_DENIED) {
                fetched.put(name, engine.timeline().now());
            }
        }
    }

    /** A call of the proxy's own. An upstream Hotpart takes it for browsing, and so spares it. */
    static Response ask(Upstream upstream, String operation, Output request) {
        return upstream.send(
                Map.of(
                        "X-Amz-Target",
                        "DynamoDB_20120810." + operation,
                        "Content-Type",
                        DynamoDb.CONTENT_TYPE,
                        "x-hotpart-workbench",
                        "proxy"),
                request.toJson());
    }

    private boolean isFresh(String name) {
        Long time = fetched.get(name);
        return time != null && engine.timeline().now() - time < FRESH_MILLIS;
    }

    private @Nullable String timeToLive(String table) {
        Response reply = ask(upstream, "DescribeTimeToLive", Output.of("TableName", table));
        return reply.status() == 200
                ? parse(reply)
                        .optional("TimeToLiveDescription")
                        .filter(ttl -> ttl.get("TimeToLiveStatus").text().startsWith("ENABL"))
                        .flatMap(ttl -> ttl.optional("AttributeName"))
                        .map(Node::text)
                        .orElse(null)
                : null;
    }

    private void take(String name, Node description, @Nullable String ttlAttribute) {
        Table parsed = toTable(description);
        String id = description
                .optional("Table", "TableId")
                .orElseGet(() -> description.get("Table").get("CreationDateTime"))
                .text();
        Table earlier = engine.catalog().tables("").get(name);
        if (earlier != null && !earlier.identity().uuid().equals(id)) {
            remove(name);
        }
        Catalog catalog = engine.catalog();
        Table known = catalog.tables("").get(name);
        TableIdentity identity = known == null
                ? new TableIdentity(
                        catalog.newSpace(),
                        "",
                        name,
                        parsed.identity().region(),
                        id,
                        parsed.identity().created())
                : known.identity();
        List<Index> indexes = parsed.indexes().stream()
                .map(index -> placed(index, known == null ? null : known.index(index.name())))
                .toList();
        TimeToLive old = known == null ? null : known.timeToLive();
        TimeToLive ttl = ttlAttribute == null
                ? null
                : new TimeToLive(
                        true, ttlAttribute, old == null ? catalog.newSpace() : old.space(), Instant.EPOCH, true);
        Table table = new Table(
                identity,
                parsed.key(),
                parsed.definitionOrder(),
                indexes,
                Status.ACTIVE,
                parsed.provisioning(),
                null,
                ttl,
                parsed.options());
        if (!table.equals(known)) {
            catalog.change(() -> catalog.publish(table));
        }
    }

    private Index placed(Index index, @Nullable Index known) {
        long space = known != null && known.key().equals(index.key())
                ? known.space()
                : engine.catalog().newSpace();
        return index instanceof GlobalIndex global
                ? new GlobalIndex(
                        space, index.name(), index.key(), index.projection(), Status.ACTIVE, global.provisioning())
                : new LocalIndex(space, index.name(), index.key(), index.projection());
    }

    private void remove(String name) {
        Table table = engine.catalog().tables("").get(name);
        if (table != null) {
            engine.lifecycle().delete(table);
        }
    }

    private static Table toTable(Node description) {
        Definitions definitions = new Definitions(Map.of(), true);
        definitions.read(description);
        return TableDefinitions.read(definitions.tables().get(0).createTable().toJson(), "us-east-1");
    }

    private static Node parse(Response reply) {
        return Documents.parse(
                Path.of("the upstream's reply"), new String(reply.body().array(), UTF_8));
    }
}
