package dev.hotpart.proxy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ReturnConsumedCapacity that a client asked for, where that is less than the proxy needs. The upstream is asked
 * for INDEXES, and its reply is cut back to this.
 */
enum CapacityDetail {
    NONE,
    TOTAL;

    private static final String MEMBER = "ReturnConsumedCapacity";

    /** Null if the request asks for INDEXES already, or for something that the upstream must refuse. */
    static @Nullable CapacityDetail askedBy(JsonMembers request) {
        return switch (requireNonNullElse(request.text(MEMBER), "NONE")) {
            case "NONE" -> NONE;
            case "TOTAL" -> TOTAL;
            default -> null;
        };
    }

    static byte[] askForIndexes(JsonMembers request) {
        return request.with(MEMBER, Bytes.utf8("\"INDEXES\"")).toJson();
    }

    /** The reply that the upstream would have given to the client's own request. */
    Response cutBack(Traits traits, Response response) {
        byte[] body = response.body().array();
        JsonMembers reply = response.status() == 200 ? JsonMembers.of(body) : null;
        if (reply == null) {
            return response;
        }
        return response.withBody(
                (this == TOTAL ? withTotalsOnly(traits, body, reply) : reply.without(ReplyShapes.COST)).toJson());
    }

    private static JsonMembers withTotalsOnly(Traits traits, byte[] body, JsonMembers reply) {
        byte[] totals =
                new Output().putAll(ReplyShapes.ofTotals(traits).read(body)).toJson();
        List<JsonMembers.Member> cost = requireNonNull(JsonMembers.of(totals)).members();
        return cost.isEmpty() ? reply : reply.with(ReplyShapes.COST, cost.get(0).value());
    }
}
