package dev.hotpart.testkit;

import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;

/** Real SDK clients whose requests go to a function in this process. */
public final class Clients {
    /** @param header gives the value of a header, whatever the case of its name, or null */
    public record Sent(String path, UnaryOperator<String> header, SdkBytes body) {}

    public record Answer(int status, Map<String, String> headers, SdkBytes body) {}

    /** As many attempts as the SDK makes at DynamoDB when it is left alone. */
    private static final int DEFAULT_ATTEMPTS = 9;

    private Clients() {}

    public static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C wire(
            B builder, Function<Sent, Answer> server, String accessKey, Region region, RetryStrategy retries) {
        return builder.httpClient(new Transport(server))
                .endpointOverride(URI.create("http://hotpart.invalid"))
                .region(region)
                .fipsEnabled(false)
                .dualstackEnabled(false)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, "secret")))
                .overrideConfiguration(builder.overrideConfiguration().toBuilder()
                        .retryStrategy(retries)
                        .build())
                .build();
    }

    /** The SDK's standard retries, less the waiting. */
    public static RetryStrategy standardRetries() {
        return withoutPauses(AwsRetryStrategy.standardRetryStrategy().toBuilder());
    }

    /** The retries of a DynamoDB client that nobody has configured, less the waiting. */
    public static RetryStrategy defaultRetries() {
        return withoutPauses(AwsRetryStrategy.legacyRetryStrategy().toBuilder().maxAttempts(DEFAULT_ATTEMPTS));
    }

    public static RetryStrategy withoutPauses(RetryStrategy.Builder<?, ?> retries) {
        return retries.backoffStrategy(BackoffStrategy.retryImmediately())
                .throttlingBackoffStrategy(BackoffStrategy.retryImmediately())
                .build();
    }

    private record Transport(Function<Sent, Answer> server) implements SdkHttpClient {
        @Override
        public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
            return new ExecutableHttpRequest() {
                @Override
                public HttpExecuteResponse call() {
                    return send(request);
                }

                @Override
                public void abort() {}
            };
        }

        @Override
        public void close() {}

        private HttpExecuteResponse send(HttpExecuteRequest request) {
            SdkHttpRequest head = request.httpRequest();
            Answer answer = server.apply(new Sent(
                    head.encodedPath(),
                    name -> head.firstMatchingHeader(name).orElse(null),
                    SdkBytes.fromInputStream(request.contentStreamProvider()
                            .map(ContentStreamProvider::newStream)
                            .orElseGet(InputStream::nullInputStream))));
            SdkHttpResponse.Builder reply = SdkHttpResponse.builder().statusCode(answer.status());
            answer.headers().forEach(reply::putHeader);
            return HttpExecuteResponse.builder()
                    .response(reply.build())
                    .responseBody(AbortableInputStream.create(answer.body().asInputStream()))
                    .build();
        }
    }
}
