package dev.hotpart.insight.report;

import static dev.hotpart.insight.text.Escapes.plain;

import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML, with a test case for each finding. One that does not fail the build is marked as skipped. */
final class JUnitReport {
    private JUnitReport() {}

    static String render(Report report, List<Finding> failures) {
        StringWriter text = new StringWriter();
        try {
            write(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text), report, new HashSet<>(failures));
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static void write(XMLStreamWriter xml, Report report, Set<Finding> failures) throws XMLStreamException {
        int findings = report.findings().size();
        xml.writeStartDocument("UTF-8", "1.0");
        open(xml, "testsuites");
        open(
                xml,
                "testsuite",
                "name",
                "Hotpart",
                "tests",
                "" + Math.max(1, findings),
                "failures",
                "" + failures.size(),
                "errors",
                "0",
                "skipped",
                "" + (findings - failures.size()));
        if (findings == 0) {
            // CI servers take a file without a test for a broken build.
            open(xml, "testcase", "classname", "hotpart", "name", "no findings");
        }
        for (Finding finding : report.findings()) {
            open(xml, "testcase", "classname", "hotpart." + finding.rule(), "name", finding.subject());
            String message = finding.severity() + ": " + finding.message();
            if (failures.contains(finding)) {
                open(xml, "failure", "message", message, "type", finding.rule());
            } else {
                open(xml, "skipped", "message", message);
            }
            xml.writeCharacters(plain("Fix: " + finding.fix() + Origins.sentence(finding)));
            xml.writeEndElement();
            xml.writeEndElement();
        }
        xml.writeEndDocument();
    }

    private static void open(XMLStreamWriter xml, String element, String... namesAndValues) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int i = 0; i < namesAndValues.length; i += 2) {
            xml.writeAttribute(namesAndValues[i], plain(namesAndValues[i + 1]));
        }
    }
}
