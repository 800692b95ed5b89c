package dev.hotpart.insight.report;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.hotpart.insight.text.Escapes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Internal. The JSON report: a version, then the components of {@link Report} under their own names. */
public final class JsonReport {
    private static final int VERSION = 1;

    static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .withConfigOverride(
                    List.class,
                    lists -> lists.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.FAIL)))
            .build();

    @JsonPropertyOrder({"version", "report"})
    record Document(
            int version,
            @JsonUnwrapped Report report,
            @JsonAnyGetter Map<String, @Nullable String> more) {}

    private JsonReport() {}

    /** @param more members to add after the report's own */
    public static String write(Report report, Map<String, @Nullable String> more) {
        return MAPPER.writeValueAsString(new Document(VERSION, report, more)) + "\n";
    }

    /**
     * Members that it does not know are ignored, so that a later release's report can be read.
     *
     * @throws IllegalArgumentException with the cause in words, if this is not a report
     */
    public static Report read(byte[] json) {
        try {
            JsonNode root = MAPPER.readTree(json);
            if (!root.path("patterns").isArray() || !root.path("version").isInt()) {
                throw new IllegalArgumentException("it is not a report written with --format json.");
            }
            if (root.path("version").asInt() != VERSION) {
                throw new IllegalArgumentException("it is a report of version " + root.path("version")
                        + ", and this release reads version " + VERSION + ".");
            }
            return MAPPER.treeToValue(root, Report.class);
        } catch (JacksonException e) {
            String cause =
                    e.getCause() == null ? e.getOriginalMessage() : e.getCause().getMessage();
            throw new IllegalArgumentException(
                    "it is not a valid JSON report: " + Escapes.plain(String.valueOf(cause)), e);
        }
    }
}
