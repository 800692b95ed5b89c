package dev.hotpart.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.formats.definition.TemplateEnvironment;
import java.net.URI;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class EnvironmentOptionsTest {
    private static final String URL = "http://127.0.0.1:8200";

    @Test
    void pointsOnlyHotpartsServicesAtItWithARegionAndDummyCredentials() {
        assertThat(applied(
                        Map.of(
                                "AWS_PROFILE",
                                "live",
                                "AWS_SESSION_TOKEN",
                                "real",
                                "AWS_ACCESS_KEY_ID",
                                "real",
                                "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS",
                                "true"),
                        "--env",
                        "DB_URL"))
                .containsAllEntriesOf(Map.of(
                        "AWS_ENDPOINT_URL_DYNAMODB",
                        URL,
                        "AWS_ENDPOINT_URL_DYNAMODB_STREAMS",
                        URL,
                        "AWS_ENDPOINT_URL_CLOUDWATCH",
                        URL,
                        "AWS_ENDPOINT_URL_APPLICATION_AUTO_SCALING",
                        URL,
                        "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS",
                        "false",
                        "DB_URL",
                        URL,
                        "AWS_REGION",
                        "us-east-1",
                        "AWS_DEFAULT_REGION",
                        "us-east-1",
                        "AWS_ACCESS_KEY_ID",
                        "hotpart",
                        "AWS_SECRET_ACCESS_KEY",
                        "hotpart"))
                .doesNotContainKeys(
                        "AWS_ENDPOINT_URL", "AWS_PROFILE", "AWS_SESSION_TOKEN", "NO_PROXY", "JAVA_TOOL_OPTIONS");
    }

    @Test
    void turnsOffWhatOnlyOtherSdksWouldActOn() {
        assertThat(applied(Map.of("AWS_ENDPOINT_DISCOVERY_ENABLED", "true", "AWS_REGION", "fips-us-west-2")))
                .containsEntry("AWS_ENDPOINT_DISCOVERY_ENABLED", "false")
                .containsEntry("AWS_ENABLE_ENDPOINT_DISCOVERY", "false")
                .containsEntry("AWS_ACCOUNT_ID_ENDPOINT_MODE", "disabled")
                .containsEntry("AWS_REGION", "us-west-2");
    }

    @Test
    void keepsTheUsersRegionAndIfAskedTheirCredentials() {
        Map<String, String> own =
                Map.of("AWS_DEFAULT_REGION", "eu-west-1", "AWS_ACCESS_KEY_ID", "own", "AWS_SESSION_TOKEN", "own");
        assertThat(applied(own, "--keep-credentials"))
                .containsAllEntriesOf(own)
                .containsEntry("AWS_REGION", "eu-west-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "all_proxy"})
    void keepsCallsAwayFromAnHttpProxy(String variable) {
        assertThat(applied(Map.of(variable, "http://proxy.test", "NO_PROXY", "intranet")))
                .containsEntry("NO_PROXY", "intranet,127.0.0.1,localhost")
                .containsEntry("no_proxy", "intranet,127.0.0.1,localhost");
    }

    @Test
    void keepsCallsAwayFromAProxyInJavasOptions() {
        assertThat(applied(Map.of("MAVEN_OPTS", "-Dhttp.proxyHost=proxy.test", "JAVA_OPTS", "-Xmx1g")))
                .containsEntry("MAVEN_OPTS", "-Dhttp.proxyHost=proxy.test -Dhttp.nonProxyHosts=127.0.0.1")
                .containsEntry("JAVA_OPTS", "-Xmx1g");
        assertThat(applied(Map.of(
                        "_JAVA_OPTIONS",
                        "-Dhttp.proxyHost=proxy.test",
                        "JAVA_TOOL_OPTIONS",
                        "-Dhttp.nonProxyHosts='a|b'")))
                .containsEntry("_JAVA_OPTIONS", "-Dhttp.proxyHost=proxy.test")
                .containsEntry("JAVA_TOOL_OPTIONS", "-Dhttp.nonProxyHosts='127.0.0.1|a|b'");
    }

    private static Map<String, String> applied(Map<String, String> inherited, String... options) {
        Map<String, String> environment = new HashMap<>(inherited);
        CommandLine.populateCommand(new EnvironmentOptions(), options)
                .apply(environment, URI.create(URL), "token", TemplateEnvironment.EMPTY);
        return environment;
    }
}
