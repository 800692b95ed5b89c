package dev.hotpart.insight.advisor;

import static dev.hotpart.insight.report.Severity.NOTE;
import static dev.hotpart.insight.report.Severity.WARNING;
import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.table;

import dev.hotpart.testkit.TableSpec;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class IndexRulesTest extends AdvisorTest {
    @Test
    void threeFullIndexesAmplifyFiftyWrites() {
        start(threeIndexes("ALL"));
        load(49, IndexRulesTest::inEveryIndex);
        assertQuiet("write-amplification");
        things.put(inEveryIndex(49));
        assertFinds(
                "write-amplification", WARNING, null, "50 writes cost 150 units in the table and 450 in its indexes");
    }

    @Test
    void threeNarrowIndexesDoNot() {
        start(threeIndexes("KEYS_ONLY"));
        load(50, IndexRulesTest::inEveryIndex);
        assertQuiet("write-amplification");
    }

    @Test
    void aFullIndexThatIsReadForOneAttributeIsOverProjectedUntilAReaderTakesItWhole() {
        start(table().gsi("ByA", "a", "ALL"));
        load(10, IndexRulesTest::inEveryIndex);
        repeat(4, i -> things.query("a", "1", query -> query.indexName("ByA").projectionExpression("pk, b")));
        assertQuiet("over-projection");
        things.query("a", "1", query -> query.indexName("ByA").projectionExpression("pk, b"));
        assertFinds("over-projection", WARNING, "ByA", "INCLUDE 'b'", "20 of its 30 write units");
        things.query("a", "1", query -> query.indexName("ByA"));
        assertQuiet("over-projection");
    }

    @Test
    void anIndexThatIsReadForKeysNeedsOnlyThose() {
        start(table().gsi("ByA", "a", "ALL"));
        load(10, IndexRulesTest::inEveryIndex);
        repeat(5, i -> things.query("a", "1", query -> query.indexName("ByA").projectionExpression("pk, sk")));
        assertFinds("over-projection", WARNING, "ByA", "KEYS_ONLY");
    }

    @Test
    void aNarrowerProjectionThatSavesNothingIsNotProposed() {
        start(table().gsi("ByA", "a", "ALL"));
        load(10, i -> key("p" + i, "1", "a", "" + i, "b", "x", "pad", "x".repeat(500)));
        things.query("a", "1", query -> query.indexName("ByA").projectionExpression("b"));
        assertQuiet("over-projection");
    }

    @Test
    void readingAGsiForWhatWasJustWrittenIsANote() {
        start(table().gsi("ByA", "a", "ALL"));
        things.put(key("p", "1", "a", "x"));
        things.query("a", "x", query -> query.indexName("ByA"));
        assertFinds("gsi-read-your-writes", NOTE, "ByA", "a = x", "--inject index-lag");
    }

    @Test
    void readingLaterOrForSomethingElseOrFromAnLsiIsNot() {
        start(table().gsi("ByA", "a", "ALL").lsi("ByB", "pk/b", "ALL"));
        things.put(key("p", "1", "a", "x", "b", "x"));
        things.query("pk", "p", query -> query.indexName("ByB"));
        pass(Duration.ofSeconds(1));
        things.put(key("p", "2", "a", "y"));
        things.query("a", "x", query -> query.indexName("ByA"));
        assertQuiet("gsi-read-your-writes");
    }

    @Test
    void anIndexIsUnusedFromFiftyWritesUntilItIsRead() {
        start(table().gsi("ByA", "a", "KEYS_ONLY"));
        load(49, IndexRulesTest::inEveryIndex);
        assertQuiet("unused-index");
        things.put(inEveryIndex(49));
        assertFinds("unused-index", NOTE, "ByA", "50 writes", "$0.63 per million writes");
        things.all("ByA");
        assertQuiet("unused-index");
    }

    @Test
    void indexesWithLikeKeysAreMergeableUntilTheyShareAnItem() {
        start(table().gsi("ByA", "a", "ALL").gsi("ByB", "b", "ALL").gsi("ByNumber", "n:N", "ALL"));
        load(30, i -> i % 3 == 2 ? key("p" + i, "1", "n", i) : key("p" + i, "1", i % 3 == 0 ? "a" : "b", "v" + i));
        assertFinds("mergeable-indexes", NOTE, "ByB", "No item is in both ByA (10 items) and ByB (10)");
        things.put(key("both", "1", "a", "x", "b", "x"));
        assertQuiet("mergeable-indexes");
    }

    private static TableSpec threeIndexes(String projection) {
        return table().gsi("ByA", "a", projection).gsi("ByB", "b", projection).gsi("ByC", "c", projection);
    }

    private static Map<String, AttributeValue> inEveryIndex(int i) {
        return key("p" + i, "1", "a", "" + i, "b", "" + i, "c", "" + i, "pad", "x".repeat(3_000));
    }
}
