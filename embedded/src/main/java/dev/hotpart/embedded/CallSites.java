package dev.hotpart.embedded;

import java.util.List;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;

/**
 * Tells the instance which line of the application made a call. It looks before the SDK starts work, when the stack is
 * shallow and an async call is still on its caller's thread.
 */
final class CallSites implements ExecutionInterceptor {
    private static final ExecutionAttribute<String> SITE = new ExecutionAttribute<>("HotpartCallSite");
    private static final List<String> LIBRARIES = List.of(
            "software.amazon.",
            "java.",
            "jdk.",
            "sun.",
            "kotlin.",
            "kotlinx.",
            "scala.",
            "groovy.",
            "org.codehaus.groovy.",
            "reactor.",
            "io.reactivex.",
            "io.smallrye.",
            "io.awspring.",
            "org.springframework.",
            "io.micronaut.",
            "io.quarkus.",
            "org.junit.",
            "dev.hotpart.toolkit.",
            "dev.hotpart.junit.ForwardingClient",
            CallSites.class.getName());

    @Override
    public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
        StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> isApplication(frame.getClassName()))
                        .findFirst())
                .ifPresent(frame -> attributes.putAttribute(
                        SITE,
                        frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                                + frame.getLineNumber() + ")"));
    }

    @Override
    public SdkHttpRequest modifyHttpRequest(Context.ModifyHttpRequest context, ExecutionAttributes attributes) {
        String site = attributes.getAttribute(SITE);
        return site == null
                ? context.httpRequest()
                : context.httpRequest().copy(request -> request.putHeader("x-hotpart-call-site", site));
    }

    private static boolean isApplication(String className) {
        for (String library : LIBRARIES) {
            if (className.startsWith(library)) {
                return false;
            }
        }
        return true;
    }
}
