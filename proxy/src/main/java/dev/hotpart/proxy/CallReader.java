package dev.hotpart.proxy;

import dev.hotpart.core.call.Access;
import dev.hotpart.core.call.Browse;
import dev.hotpart.core.call.Caller;
import dev.hotpart.core.call.Intent;
import dev.hotpart.core.call.Traits;
import dev.hotpart.core.item.Item;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.protocol.Target;
import java.util.List;

/** Works out from a request and its reply what a forwarded call did, and keeps the mirror in step with it. */
record CallReader(DynamoDb local, Mirror mirror, ProxyCaveats caveats) {
    /** Never throws: the upstream has already run the call, so the client must get its reply. */
    List<Access> accessesOf(Caller caller, Target target, JsonMembers request, Response response) {
        boolean isData = target.traits().isOnItems();
        boolean succeeded = response.status() == 200;
        try {
            if (isData) {
                UpstreamReply reply = UpstreamReply.of(target.traits(), response);
                return CapacityShares.charged(Outcomes.of(intents(caller, target, request), reply), reply);
            }
            if (succeeded && target.traits().effect() == Traits.Effect.WRITES) {
                mirror.expireAll();
            }
            String table = request.text("TableName");
            if (succeeded && table != null) {
                mirror.refresh(table);
            }
        } catch (RuntimeException e) {
            if (succeeded && isData) {
                caveats.addMissedCalls("Some " + target.name()
                        + " calls were forwarded and not judged. The proxy needs dynamodb:DescribeTable on their tables, and must understand them: "
                        + e.getMessage());
            }
        }
        return List.of();
    }

    /**
     * Only the upstream can decode PartiQL's NextToken, so it is taken to mean only that this is not the first page.
     */
    private List<? extends Intent> intents(Caller caller, Target target, JsonMembers request) {
        List<? extends Intent> intents =
                local.intentsOf(caller, target, request.without("NextToken").toJson(), mirror::refresh);
        return request.text("NextToken") == null
                ? intents
                : intents.stream()
                        .map(intent -> intent instanceof Browse browse
                                ? browse.after(Item.EMPTY, browse.range().from())
                                : intent)
                        .toList();
    }
}
