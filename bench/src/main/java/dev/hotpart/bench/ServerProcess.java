package dev.hotpart.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;

/** {@code hotpart serve} in a process of its own, and a plain way to call it from any number of threads. */
final class ServerProcess implements AutoCloseable {
    record Reply(int status, String body) {}

    private final Process process;
    private final URI endpoint;

    ServerProcess(String javaOptions, String... options) throws IOException {
        ProcessBuilder command = new ProcessBuilder(System.getProperty("hotpart.command"), "serve", "--port", "0")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.command().addAll(List.of(options));
        command.environment().put("HOTPART_JAVA_OPTS", javaOptions);
        process = command.start();
        String line = requireNonNull(process.inputReader(UTF_8).readLine(), "The server did not start");
        endpoint = URI.create(line.substring(line.indexOf("http://")));
    }

    Process process() {
        return process;
    }

    int port() {
        return endpoint.getPort();
    }

    /** The body of the reply, which must be a success. */
    String call(String operation, String json) {
        Reply reply = attempt(operation, json);
        if (reply.status() != 200) {
            throw new IllegalStateException(operation + " failed: " + reply.body());
        }
        return reply.body();
    }

    Reply attempt(String operation, String json) {
        return post("/", "DynamoDB_20120810." + operation, json);
    }

    Reply post(String path, String target, String json) {
        return send("POST", path, target, json);
    }

    Reply send(String method, String path, String target, String json) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) endpoint.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
            http.setRequestProperty("Content-Type", "application/x-amz-json-1.0");
            http.setRequestProperty("X-Amz-Target", target);
            http.setRequestProperty("X-Amz-Date", "20260101T000000Z");
            http.setRequestProperty(
                    "Authorization",
                    "AWS4-HMAC-SHA256 Credential=key/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0");
            http.setRequestMethod(method);
            if (!json.isEmpty()) {
                http.setDoOutput(true);
                http.getOutputStream().write(json.getBytes(UTF_8));
            }
            int status = http.getResponseCode();
            try (InputStream body = status < 300 ? http.getInputStream() : http.getErrorStream()) {
                return new Reply(status, new String(body.readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
