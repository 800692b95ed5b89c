package dev.hotpart.server.control;

import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.formats.BadFile;
import dev.hotpart.formats.definition.TemplateEnvironment;
import dev.hotpart.runtime.Instance;
import dev.hotpart.runtime.transfer.Preload;
import dev.hotpart.runtime.transfer.Source;
import dev.hotpart.server.http.HttpCall;
import dev.hotpart.server.http.Responses;
import dev.hotpart.server.http.Route;
import io.netty.handler.codec.http.HttpMethod;
import java.nio.file.InvalidPathException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads files into a running server. It reads the server's own files, so it needs the token that only the process which
 * started the server has.
 *
 * @param token null if nobody may load
 */
public record LoadRoute(Instance instance, @Nullable String token) implements Route {
    private static final Shape REQUEST = structure("Load")
            .with("token", string())
            .with("files", Shape.listOf(string()))
            .with("parameters", Shape.mapOf(string()))
            .with("tableNames", Shape.mapOf(string()));

    @Override
    public boolean takes(HttpCall call) {
        return call.path().equals(ControlRoutes.PREFIX + "load");
    }

    @Override
    public Response handle(HttpCall call) {
        return new RouteTable(ControlRoutes.PREFIX)
                .add(HttpMethod.POST, "load", this::load)
                .handle(call);
    }

    static Output describe(TemplateEnvironment environment) {
        return Output.of("tables", environment.tables())
                .put("variables", environment.variables())
                .put("functions", environment.functions());
    }

    private Response load(HttpCall call) {
        Input request = REQUEST.readStrictly(call.body());
        if (token == null
                || !MessageDigest.isEqual(
                        token.getBytes(UTF_8), request.string("token", "").getBytes(UTF_8))) {
            return Responses.problem(
                    403,
                    "Files can be loaded only with the HOTPART_TOKEN of 'check' or 'attend'. Use --load or 'hotpart import'.");
        }
        List<String> notes = new ArrayList<>();
        try {
            List<Source> files =
                    request.strings("files").stream().map(Source::parse).toList();
            if (!files.isEmpty()) {
                instance.load(new Preload(
                        files, request.stringMap("parameters"), request.stringMap("tableNames"), notes::add));
            } else if (!request.stringMap("tableNames").isEmpty()) {
                return Responses.problem(400, "Table names are chosen, but there is no template to load.");
            }
        } catch (BadFile | InvalidPathException problem) {
            return Responses.problem(400, String.valueOf(problem.getMessage()));
        }
        return Responses.json(200, describe(instance.environment()).put("notes", notes));
    }
}
