package dev.hotpart.insight.advisor;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.insight.report.JsonReport;
import dev.hotpart.insight.report.Report;
import dev.hotpart.insight.report.ReportFormat;
import dev.hotpart.insight.text.Escapes;
import java.io.StringReader;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import software.amazon.awssdk.services.dynamodb.model.Select;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportFormatsTest extends AdvisorTest {
    static List<String> hostile() {
        return List.of(
                "<script>alert(1)</script>",
                "\"'><img src=x onerror=alert(1)>",
                "\033[2J\033]0;title\007\2332J\r\n# error",
                "]]><!--&amp;\0\uFFFF\u202E",
                "[a](http://x.test) ![b](c) | *d* `e` @team",
                "</details> www.x.test $1 {0} %s \\");
    }

    @ParameterizedTest
    @MethodSource("hostile")
    void hostileTextCannotDriveATerminal(String text) {
        Report report = reportWith(text);
        String plain = ReportFormat.TEXT.render(report);
        String coloured = ReportFormat.TEXT.render(report, true, List.of());
        assertThat(plain).contains(Escapes.plain(text)).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
        assertThat(coloured).contains("\033[31merror\033[0m");
        assertThat(coloured.replaceAll("\033\\[\\d+m", "")).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
        assertThat(plain.lines())
                .hasSameSizeAs(
                        ReportFormat.TEXT.render(reportWith("tame")).lines().toList());
    }

    @ParameterizedTest
    @MethodSource("hostile")
    void hostileTextAddsNoMarkupToThePage(String text) throws Exception {
        Document page = body(reportWith(text));
        assertThat(page.getDocumentElement().getTextContent()).contains(Escapes.plain(text));
        assertThat(outline(page)).contains("svg").isEqualTo(outline(body(reportWith("tame"))));
    }

    @ParameterizedTest
    @MethodSource("hostile")
    void hostileTextAddsNoMarkupToMarkdown(String text) {
        assertThat(markdownSyntax(reportWith(text))).isEqualTo(markdownSyntax(reportWith("tame")));
    }

    @ParameterizedTest
    @MethodSource("hostile")
    void hostileTextSurvivesXmlAndJson(String text) throws Exception {
        Report report = reportWith(text);
        Document xml = parse(ReportFormat.JUNIT.render(report));
        assertThat(xml.getElementsByTagName("failure")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("message")
                        .getNodeValue())
                .contains(Escapes.plain(text));
        assertThat(outline(xml)).isEqualTo(outline(parse(ReportFormat.JUNIT.render(reportWith("tame")))));
        assertThat(JsonReport.read(ReportFormat.JSON.render(report).getBytes(UTF_8)))
                .isEqualTo(report);
        assertThat(json(ReportFormat.SARIF, report)
                        .at("/runs/0/results/0/message/text")
                        .asString()
                        .replaceAll("\\\\.|\\{\\{|}}", ""))
                .doesNotContainPattern("[\\[\\]{}]");
    }

    @Test
    void jsonHasTheMembersThatScriptsRelyOn() {
        JsonNode json = json(ReportFormat.JSON, reportWith("tame"));
        assertThat(json.get("version").asInt()).isEqualTo(1);
        assertThat(json.at("/findings/0").propertyNames())
                .contains("rule", "severity", "table", "index", "count", "message", "fix");
        assertThat(json.at("/findings/0/severity").asString()).isEqualTo("error");
        assertThat(json.at("/patterns/0").propertyNames())
                .contains("operation", "table", "index", "shape", "calls", "readUnits", "writeUnits");
    }

    @Test
    void sarifAndJUnitHaveEveryFindingWorstFirst() throws Exception {
        Report report = reportWith("tame");
        assertThat(json(ReportFormat.SARIF, report).at("/runs/0/results").findValuesAsString("level"))
                .containsExactly("error", "warning", "warning");
        assertThat(outline(parse(ReportFormat.JUNIT.render(report))))
                .containsExactly(
                        "testsuites", "testsuite", "testcase", "failure", "testcase", "skipped", "testcase", "skipped");
    }

    @Test
    void sarifHasAllThatGitHubRequires() {
        JsonNode run = json(ReportFormat.SARIF, reportWith("tame")).at("/runs/0");
        assertThat(List.of("id", "shortDescription/text", "fullDescription/text", "help/text"))
                .allSatisfy(member -> assertThat(
                                run.at("/tool/driver/rules/0/" + member).asString())
                        .isNotEmpty());
        assertThat(run.at("/results/0/locations/0/physicalLocation/region").propertyNames())
                .containsExactly("startLine", "startColumn", "endLine", "endColumn");
        assertThat(run.findValuesAsString("primaryLocationLineHash")).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void aReportOfNothingIsWholeInEveryFormat() throws Exception {
        start(table());
        Report report = fixture.finalReport();
        assertThat(List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN, ReportFormat.HTML))
                .allSatisfy(format -> assertThat(format.render(report)).contains("no findings in 1 call"));
        assertThat(outline(parse(ReportFormat.JUNIT.render(report))))
                .containsExactly("testsuites", "testsuite", "testcase");
    }

    @Test
    void theTerminalViewStaysShortAndSaysWhatItLeftOut() {
        start(table());
        repeat(200, i -> client.scan(scanFor("a" + i % 40, 1)));
        String text = ReportFormat.TEXT.render(fixture.finalReport());
        assertThat(text).contains("37 more of scan-on-hot-path", "(10 of 40)");
        assertThat(text.lines()).hasSizeLessThan(35);
    }

    /** The text is a key, a TTL attribute, an attribute in a filter and the largest attribute of an item. */
    private Report reportWith(String text) {
        start(table());
        things.expireBy(text, true);
        things.put(key(text, "1", text, "2026-01-01", text + "2", "x".repeat(110_000)));
        repeat(20, i -> client.scan(scanFor(text, 1).copy(scan -> scan.select(Select.COUNT))));
        return fixture.finalReport();
    }

    /** What Markdown would act on: line breaks, and punctuation that no backslash or entity has disarmed. */
    private static String markdownSyntax(Report report) {
        return Pattern.compile("[\n`*_\\[\\]#!|~$<>@]|://|www\\.")
                .matcher(ReportFormat.MARKDOWN.render(report).replaceAll("\\\\\\p{Punct}|@&#8203;", " "))
                .results()
                .map(MatchResult::group)
                .collect(joining());
    }

    private static Document body(Report report) throws Exception {
        String html = ReportFormat.HTML.render(report);
        return parse(html.substring(html.indexOf("<body>"), html.lastIndexOf("</html>")));
    }

    private static Document parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)));
    }

    private static List<String> outline(Document document) {
        NodeList elements = document.getElementsByTagName("*");
        return IntStream.range(0, elements.getLength())
                .mapToObj(i -> elements.item(i).getNodeName())
                .toList();
    }

    private static JsonNode json(ReportFormat format, Report report) {
        return JsonMapper.shared().readTree(format.render(report));
    }
}
