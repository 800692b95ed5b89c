package dev.hotpart.runtime;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Request;
import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.rule.Ending;
import dev.hotpart.proxy.Proxy;
import java.util.function.Function;

/** Where an instance's DynamoDB calls go: to its own engine, or to an upstream. */
public sealed interface Backend {
    Response handle(Request request);

    /** See {@link DynamoDb#mayBeBrief}. */
    boolean mayBeBrief(Request request);

    /** @param advisor makes the advisor's own report */
    Report report(Ending ending, Function<Ending, Report> advisor);

    void forgetTraffic();

    /** @throws ApiException if the tables are not the instance's to delete */
    void checkOwnsTables();

    record Local(DynamoDb dynamoDb) implements Backend {
        @Override
        public Response handle(Request request) {
            return dynamoDb.handle(request);
        }

        @Override
        public boolean mayBeBrief(Request request) {
            return dynamoDb.mayBeBrief(request);
        }

        @Override
        public Report report(Ending ending, Function<Ending, Report> advisor) {
            return advisor.apply(ending);
        }

        @Override
        public void forgetTraffic() {
            // The engine keeps nothing of past calls.
        }

        @Override
        public void checkOwnsTables() {
            // They are its own.
        }
    }

    record Proxied(Proxy proxy) implements Backend {
        @Override
        public Response handle(Request request) {
            return proxy.handle(request);
        }

        @Override
        public boolean mayBeBrief(Request request) {
            return false;
        }

        @Override
        public Report report(Ending ending, Function<Ending, Report> advisor) {
            return proxy.report(ending, advisor);
        }

        @Override
        public void forgetTraffic() {
            proxy.reset();
        }

        @Override
        public void checkOwnsTables() {
            throw ApiException.validation("A proxy does not delete its upstream's tables");
        }
    }
}
