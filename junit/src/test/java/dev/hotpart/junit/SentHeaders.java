package dev.hotpart.junit;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;

/** Keeps the requests of the clients that it watches, as they leave. */
final class SentHeaders implements ExecutionInterceptor {
    private final List<SdkHttpRequest> requests = new CopyOnWriteArrayList<>();

    <B extends AwsClientBuilder<B, ?>> B watch(B builder) {
        return builder.overrideConfiguration(override -> override.addExecutionInterceptor(this));
    }

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        requests.add(context.httpRequest());
    }

    /** Such as {@code application src/Shop.java:41}, for each request since the last look. */
    List<String> take() {
        List<String> calls = requests.stream()
                .map(request -> header(request, "x-hotpart-caller") + " " + header(request, "x-hotpart-call-site"))
                .toList();
        requests.clear();
        return calls;
    }

    List<String> values(String name) {
        return requests.stream().map(request -> header(request, name)).toList();
    }

    private static String header(SdkHttpRequest request, String name) {
        return request.firstMatchingHeader(name).orElse("-");
    }
}
