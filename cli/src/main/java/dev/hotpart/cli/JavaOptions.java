package dev.hotpart.cli;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The system properties that an environment gives to every JVM. No variable is added, since a JVM announces some of
 * them on its error stream.
 */
record JavaOptions(Map<String, String> environment) {
    private static final List<String> VARIABLES = List.of(
            "JAVA_TOOL_OPTIONS",
            "JDK_JAVA_OPTIONS",
            "_JAVA_OPTIONS",
            "JAVA_OPTS",
            "MAVEN_OPTS",
            "MAVEN_ARGS",
            "GRADLE_OPTS",
            "SBT_OPTS");

    private static final Pattern START_OF_DIRECT_HOSTS = Pattern.compile("-Dhttp\\.nonProxyHosts=[\"']?");

    /** Changes a property wherever it is set. The last value wins, so the user's quoting need not be parsed. */
    void override(String property, String value) {
        for (String variable : VARIABLES) {
            environment.computeIfPresent(
                    variable,
                    (name, options) -> sets(options, property) ? options + " -D" + property + "=" + value : options);
        }
    }

    /** The SDK's HTTP clients, unlike the JDK's, send even a call to loopback through the proxy. */
    void exemptFromProxy(String host) {
        List<String> given = VARIABLES.stream().filter(environment::containsKey).toList();
        boolean hasDirectHosts = given.stream().map(environment::get).anyMatch(START_OF_DIRECT_HOSTS.asPredicate());
        for (String variable : given) {
            String options = environment.getOrDefault(variable, "");
            if (hasDirectHosts) {
                environment.put(
                        variable,
                        START_OF_DIRECT_HOSTS.matcher(options).replaceAll("$0" + Matcher.quoteReplacement(host + "|")));
            } else if (sets(options, "http.proxyHost")) {
                environment.put(variable, options + " -Dhttp.nonProxyHosts=" + host);
            }
        }
    }

    private static boolean sets(String options, String property) {
        return options.contains("-D" + property + "=");
    }
}
