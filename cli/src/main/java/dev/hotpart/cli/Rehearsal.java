package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.protocol.DynamoDb;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Does what a short test run does, from loading a template to the last report, and exits. The launcher and the
 * packages' build run this to learn which classes are worth keeping ready for a start.
 */
public final class Rehearsal {
    private static final String CALLS = """
            CreateTable {"TableName":"ttt","BillingMode":"PAY_PER_REQUEST","KeySchema":[{"AttributeName":"pk","KeyType":"HASH"},{"AttributeName":"sk","KeyType":"RANGE"}],\
            "AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"},{"AttributeName":"sk","AttributeType":"N"}],\
            "GlobalSecondaryIndexes":[{"IndexName":"iii","KeySchema":[{"AttributeName":"sk","KeyType":"HASH"}],"Projection":{"ProjectionType":"ALL"}}]}
            ListTables {}
            DescribeTable {@table}
            PutItem {@table,"Item":{@key,"m":{"M":{"l":{"L":[{"BOOL":true},{"NULL":true},{"SS":["a"]},{"B":"AA=="}]}}}},"ConditionExpression":"attribute_not_exists(pk)"}
            GetItem {@table,"Key":{@key},"ProjectionExpression":"m.l","ReturnConsumedCapacity":"INDEXES"}
            UpdateItem {@table,"Key":{@key},"UpdateExpression":"SET n = if_not_exists(n, :n) + :n REMOVE o ADD p :n","ExpressionAttributeValues":{":n":{"N":"1"}},"ReturnValues":"ALL_NEW"}
            Query {@table,"KeyConditionExpression":"pk = :p AND sk > :n","FilterExpression":"n > :n","ExpressionAttributeValues":{":p":{"S":"a"},":n":{"N":"0"}}}
            Scan {@table,"IndexName":"iii","Limit":1}
            BatchWriteItem {"RequestItems":{"ttt":[{"PutRequest":{"Item":{@key}}}]}}
            BatchGetItem {"RequestItems":{"ttt":{"Keys":[{@key}]}}}
            TransactWriteItems {"ClientRequestToken":"t","TransactItems":[{"Put":{@table,"Item":{@key}}}]}
            TransactGetItems {"TransactItems":[{"Get":{@table,"Key":{@key}}}]}
            ExecuteStatement {"Statement":"SELECT * FROM ttt WHERE pk = 'a'"}
            DeleteItem {@table,"Key":{@key}}
            DeleteTable {@table}
            """;

    private static final String TEMPLATE = """
            Parameters: {Stage: {Type: String, Default: test}}
            Resources:
              Table:
                Type: AWS::DynamoDB::Table
                Properties:
                  TableName: !Sub loaded-${Stage}
                  BillingMode: PAY_PER_REQUEST
                  AttributeDefinitions: [{AttributeName: pk, AttributeType: S}]
                  KeySchema: [{AttributeName: pk, KeyType: HASH}]
              Function:
                Type: AWS::Serverless::Function
                Properties: {Environment: {Variables: {TABLE: !Ref Table}}}
            """;

    private static final Pattern ID = Pattern.compile("\"id\"\\s*:\\s*\"?([^\",}\\s]+)");

    private Rehearsal() {}

    public static void main(String[] arguments) {
        try {
            rehearse();
        } catch (IOException | RuntimeException e) {
            System.err.println("The rehearsal failed: " + e);
            Runtime.getRuntime().halt(1);
        }
    }

    private static void rehearse() throws IOException {
        Path template = Files.writeString(Files.createTempFile("hotpart-rehearsal", ".yaml"), TEMPLATE);
        template.toFile().deleteOnExit();
        // This reads every command's options, and not only those of the one that runs.
        Main.commandLine();

        Pipe input = Pipe.open();
        Pipe output = Pipe.open();
        System.setIn(Channels.newInputStream(input.source()));
        System.setOut(new PrintStream(Channels.newOutputStream(output.sink()), true, UTF_8));
        String[] line = {"attend", "--mode", "instant", "--fail-on", "never", "--load", template.toString()};
        new Thread(() -> Main.main(line)).start();
        BufferedReader printed = new BufferedReader(Channels.newReader(output.source(), UTF_8));
        String announcement = printed.readLine();
        runTest(announcement.substring(announcement.indexOf("http://")));

        // The server now prints its report, and ends the process.
        input.sink().close();
        printed.transferTo(Writer.nullWriter());
    }

    private static void runTest(String endpoint) throws IOException {
        String sandboxes = endpoint + "/_hotpart/sandboxes";
        String options = """
                {"name":"a test","accessKey":"key","inject":["short-pages","stale-reads","partial-batches"]}""";
        String sandbox = sandboxes + "/" + idIn(send("POST", sandboxes, Map.of(), options));
        String measurement = idIn(send("POST", sandbox + "/measurements", Map.of(), "{}"));
        String calls = CALLS.replace("@table", "\"TableName\":\"ttt\"")
                .replace("@key", "\"pk\":{\"S\":\"a\"},\"sk\":{\"N\":\"1\"}");
        for (String call : calls.lines().toList()) {
            String[] operationAndBody = call.split(" ", 2);
            send("POST", endpoint, headers(operationAndBody[0]), operationAndBody[1]);
        }
        send("DELETE", sandbox + "/measurements/" + measurement, Map.of(), "");
        send("POST", sandbox + "/clock", Map.of(), "{\"advanceMillis\":1}");
        send("DELETE", sandbox, Map.of(), "");
        send("GET", endpoint + "/_hotpart/environment", Map.of(), "");
    }

    private static Map<String, String> headers(String operation) {
        return Map.of(
                "Content-Type",
                DynamoDb.CONTENT_TYPE,
                "X-Amz-Target",
                DynamoDb.TARGET_PREFIX + operation,
                "X-Amz-Date",
                "20260101T000000Z",
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=key/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0",
                "X-Hotpart-Call-Site",
                "app.ts:1");
    }

    private static String idIn(String reply) {
        return ID.matcher(reply).results().findFirst().orElseThrow().group(1);
    }

    /** @throws IOException unless the request succeeds */
    private static String send(String method, String url, Map<String, String> headers, String body) throws IOException {
        HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestMethod(method);
        headers.forEach(http::setRequestProperty);
        if (!body.isEmpty()) {
            http.setDoOutput(true);
            http.getOutputStream().write(body.getBytes(UTF_8));
        }
        try (InputStream reply = http.getInputStream()) {
            return new String(reply.readAllBytes(), UTF_8);
        }
    }
}
