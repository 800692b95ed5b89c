package dev.hotpart.cli;

import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.endpoints.DynamoDbEndpointProvider;
import software.amazon.awssdk.services.dynamodb.streams.endpoints.DynamoDbStreamsEndpointProvider;

/** What the name of one of DynamoDB's hosts says. The SDK's endpoint rules know each partition's domains. */
record AwsHost(String region, boolean isFips, boolean isDualStack, boolean isPrivateLink) {
    private static final Pattern NAME = Pattern.compile(
            "(?:^|\\.)(?:dynamodb|ddb)(-fips)?\\.([a-z0-9]+(?:-[a-z0-9]+)+)\\.(vpce\\.)?([a-z0-9.-]+?)\\.?$");

    /** Empty for a host that is not DynamoDB's own. */
    static Optional<AwsHost> of(URI url) {
        Matcher name = NAME.matcher(url.getHost().toLowerCase(Locale.ROOT));
        if (!name.find()) {
            return Optional.empty();
        }
        String region = name.group(2);
        return Stream.of(false, true)
                .filter(isDualStack -> tablesHost(region, isDualStack).endsWith("." + region + "." + name.group(4)))
                .findFirst()
                .map(isDualStack -> new AwsHost(region, name.group(1) != null, isDualStack, name.group(3) != null));
    }

    /**
     * AWS serves streams from a host of their own. That of a PrivateLink endpoint cannot be told from its name, and
     * calls that were meant to stay private must not go to the public one.
     */
    static URI streamsOf(URI url) {
        return of(url).filter(host -> !host.isPrivateLink())
                .map(host -> URI.create(url.getScheme() + "://" + host.streamsHost()
                        + (url.getPort() < 0 ? "" : ":" + url.getPort()) + url.getRawPath()))
                .orElse(url);
    }

    private static String tablesHost(String region, boolean isDualStack) {
        return DynamoDbEndpointProvider.defaultProvider()
                .resolveEndpoint(rules -> rules.region(Region.of(region)).useDualStack(isDualStack))
                .join()
                .endpointUrl()
                .host();
    }

    private String streamsHost() {
        return DynamoDbStreamsEndpointProvider.defaultProvider()
                .resolveEndpoint(
                        rules -> rules.region(Region.of(region)).useFips(isFips).useDualStack(isDualStack))
                .join()
                .endpointUrl()
                .host();
    }
}
