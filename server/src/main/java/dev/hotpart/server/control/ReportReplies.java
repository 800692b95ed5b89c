package dev.hotpart.server.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.hotpart.core.protocol.Response;
import dev.hotpart.insight.report.FailOn;
import dev.hotpart.insight.report.FailureText;
import dev.hotpart.insight.report.Finding;
import dev.hotpart.insight.report.JsonReport;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.ReportFormat;
import dev.hotpart.insight.report.Severity;
import dev.hotpart.runtime.Instance;
import dev.hotpart.server.http.HttpCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report in the format that a request asks for. JSON also has the words with which to fail a test. */
final class ReportReplies {
    private ReportReplies() {}

    /** @param reporting is not called if the request is wrong, since it may end a sandbox */
    static Response of(HttpCall call, Instance instance, Supplier<Report> reporting) {
        ReportFormat format =
                Choices.of(ReportFormat.class, "format", requireNonNullElse(call.queryParameter("format"), "json"));
        String asked = call.queryParameter("failOn");
        FailOn failOn = asked == null ? instance.failOn() : Choices.of(FailOn.class, "failOn", asked);
        Report report = reporting.get();
        List<Finding> failures = failOn.failuresIn(report);
        if (format != ReportFormat.JSON) {
            // Even HTML goes as text, so that a browser never renders it as one of this server's pages.
            return Response.of(
                    200,
                    "text/plain; charset=utf-8",
                    format.render(report, false, failures).getBytes(UTF_8));
        }
        Map<String, @Nullable String> outcome = new LinkedHashMap<>();
        outcome.put("failure", failures.isEmpty() ? null : FailureText.of(failures));
        String clues = FailureText.clues(report.findingsAtLeast(Severity.WARNING).stream()
                .filter(finding -> !failures.contains(finding))
                .toList());
        String replay = Stream.of(clues, requireNonNullElse(instance.replay(), ""))
                .filter(not(String::isEmpty))
                .collect(joining("\n\n"));
        outcome.put("replay", replay.isEmpty() ? null : replay);
        return Response.of(
                200, "application/json", JsonReport.write(report, outcome).getBytes(UTF_8));
    }
}
