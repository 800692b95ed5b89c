package dev.hotpart.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.protocol.DynamoDb;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;

/**
 * Starts a server, makes the calls that a test suite begins with, and exits. The launcher runs this to learn which
 * classes are worth keeping ready for the next start.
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

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        PipedOutputStream out = new PipedOutputStream();
        BufferedReader announcements = new BufferedReader(new InputStreamReader(new PipedInputStream(out), UTF_8));
        System.setOut(new PrintStream(out, true, UTF_8));
        new Thread(() -> Main.main(new String[] {"serve", "--port", "0", "--mode", "instant"})).start();
        String announcement = announcements.readLine();
        URI endpoint = URI.create(announcement.substring(announcement.indexOf("http://")));
        String calls = CALLS.replace("@table", "\"TableName\":\"ttt\"")
                .replace("@key", "\"pk\":{\"S\":\"a\"},\"sk\":{\"N\":\"1\"}");
        try {
            for (String call : calls.lines().toList()) {
                String[] operationAndBody = call.split(" ", 2);
                send(endpoint, operationAndBody[0], operationAndBody[1]);
            }
            URI.create(endpoint + "/_hotpart/report")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY)
                    .getInputStream()
                    .close();
        } catch (IOException e) {
            System.err.println("The rehearsal failed: " + e);
            Runtime.getRuntime().halt(1);
        }
        System.exit(0);
    }

    /** @throws IOException unless the call succeeds */
    private static void send(URI endpoint, String operation, String body) throws IOException {
        HttpURLConnection http = (HttpURLConnection) endpoint.toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestProperty("Content-Type", DynamoDb.CONTENT_TYPE);
        http.setRequestProperty("X-Amz-Target", DynamoDb.TARGET_PREFIX + operation);
        http.setRequestProperty("X-Amz-Date", "20260101T000000Z");
        http.setRequestProperty(
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=key/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0");
        http.setDoOutput(true);
        http.getOutputStream().write(body.getBytes(UTF_8));
        http.getInputStream().close();
    }
}
