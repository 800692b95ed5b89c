package dev.hotpart.cli;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A setting of the AWS SDKs that {@code check} decides for its command. A variable outranks every profile, so each is
 * set, and never just cleared.
 *
 * @param javaProperty outranks the variable in the SDK for Java; null if there is none
 */
record SdkSetting(String variable, @Nullable String javaProperty, String value) {
    static final List<SdkSetting> DUMMY_KEYS = List.of(
            new SdkSetting("AWS_ACCESS_KEY_ID", "aws.accessKeyId", "hotpart"),
            new SdkSetting("AWS_SECRET_ACCESS_KEY", "aws.secretAccessKey", "hotpart"));

    /** Never the general AWS_ENDPOINT_URL, which would capture S3 and SQS too. */
    static List<SdkSetting> pointingAt(URI server) {
        String url = server.toString();
        return List.of(
                new SdkSetting("AWS_ENDPOINT_URL_DYNAMODB", "aws.endpointUrlDynamoDb", url),
                new SdkSetting("AWS_ENDPOINT_URL_DYNAMODB_STREAMS", "aws.endpointUrlDynamoDbStreams", url),
                new SdkSetting("AWS_ENDPOINT_URL_CLOUDWATCH", "aws.endpointUrlCloudWatch", url),
                new SdkSetting(
                        "AWS_ENDPOINT_URL_APPLICATION_AUTO_SCALING", "aws.endpointUrlApplicationAutoScaling", url),
                new SdkSetting("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "aws.ignoreConfiguredEndpointUrls", "false"),
                // With either of these, SDKs refuse any endpoint but AWS's.
                new SdkSetting("AWS_USE_DUALSTACK_ENDPOINT", "aws.useDualstackEndpoint", "false"),
                new SdkSetting("AWS_USE_FIPS_ENDPOINT", "aws.useFipsEndpoint", "false"),
                new SdkSetting("AWS_ACCOUNT_ID_ENDPOINT_MODE", "aws.accountIdEndpointMode", "disabled"),
                // SDKs call a discovered address over HTTPS. They do not agree on the name of the switch.
                new SdkSetting("AWS_ENABLE_ENDPOINT_DISCOVERY", "aws.endpointDiscoveryEnabled", "false"),
                new SdkSetting("AWS_ENDPOINT_DISCOVERY_ENABLED", null, "false"));
    }
}
