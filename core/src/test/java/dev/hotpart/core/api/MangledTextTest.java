package dev.hotpart.core.api;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.Items.list;
import static dev.hotpart.testkit.Items.map;
import static dev.hotpart.testkit.Items.ss;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.fixture.EngineFixture;
import dev.hotpart.core.wire.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is done to an expression or a statement, the answer is a result or a refusal, and never a server error. */
class MangledTextTest extends ApiTest {
    private static final Map<String, Object> VALUES = Map.of(
            ":s",
            Map.of("S", "a"),
            ":n",
            Map.of("N", "1"),
            ":l",
            Map.of("L", List.of()),
            ":set",
            Map.of("SS", List.of("x")));
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|[:#]?\\w+|<<|>>|\\S");
    private static final List<String> STRAYS = List.of(
            "(",
            ")",
            "[",
            "]",
            ",",
            ".",
            "'",
            "\"",
            "é",
            "\0",
            ":",
            "#",
            "-",
            "1e999",
            "99999999999",
            "NOT",
            "NULL",
            "pk",
            "sk",
            "g",
            "size",
            "/*",
            "?",
            "''",
            "{",
            "}");

    static Stream<Arguments> texts() {
        Map<String, Object> key = Map.of("Key", Map.of("pk", Map.of("S", "a"), "sk", Map.of("S", "a")));
        return Stream.of(
                Arguments.of(
                        "Scan",
                        "FilterExpression",
                        Map.of(),
                        "NOT (n BETWEEN :n AND :n OR size(l) > :n) AND m.k[0] IN (:s, n) AND contains(tags, :s) AND attribute_exists(g)"),
                Arguments.of("Scan", "ProjectionExpression", Map.of(), "n, l[0], m.k[0], m.j, g"),
                Arguments.of("Query", "KeyConditionExpression", Map.of(), "pk = :s AND (sk BETWEEN :s AND :s)"),
                Arguments.of(
                        "Query",
                        "KeyConditionExpression",
                        Map.of("IndexName", "ByG"),
                        "begins_with(sk, :s) AND :s = g"),
                Arguments.of(
                        "UpdateItem",
                        "UpdateExpression",
                        key,
                        "SET n = if_not_exists(n, :n) + :n, l = list_append(l, :l), g = :s REMOVE m.j ADD tags :set DELETE o :set"),
                Arguments.of(
                        "UpdateItem",
                        "ConditionExpression",
                        key,
                        "attribute_not_exists(z) OR begins_with(sk, :s) AND n <> :n"),
                statement(
                        "SELECT n, m.k[0] FROM Things WHERE pk IN ['a', 'b'] AND (sk BETWEEN 'a' AND 'c' OR sk = 'x') AND n IS NOT MISSING ORDER BY pk DESC"),
                statement("SELECT * FROM Things.ByG WHERE g = 'a' AND NOT begins_with(sk, 'z') AND size(sk) > -1.5"),
                statement(
                        "UPDATE Things SET n = n + 1 SET tags = set_add(tags, <<'y'>>) REMOVE m.j WHERE pk = 'a' AND sk = 'a' RETURNING MODIFIED NEW *"),
                statement("INSERT INTO Things VALUE {'pk': 'n', 'sk': 'n', 'v': [1, {'k': NULL}, <<1, 2>>, true]}"),
                statement("DELETE FROM Things WHERE pk = 'n' AND sk = 'n' AND v[0] = 1 RETURNING ALL OLD *"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("texts")
    void getsAResultOrARefusal(String operation, String member, Map<String, Object> rest, String valid) {
        instance.create(table().gsi("ByG", "g/sk", "ALL"));
        things.put(key("a", "a", "g", "a", "n", 1, "l", list(1), "m", map("k", list("a")), "tags", ss("x")));
        assertThat(send(operation, member, rest, valid).status()).isEqualTo(200);
        Random random = new Random(valid.hashCode());
        List<String> tokens =
                TOKEN.matcher(valid).results().map(MatchResult::group).toList();
        for (int i = 0; i < 1_500; i++) {
            String text = mangle(tokens, random);
            EngineFixture.Raw reply = send(operation, member, rest, text);
            if (reply.status() != 200) {
                assertThat(reply.body())
                        .as(text)
                        .containsPattern(
                                "#(Validation|ConditionalCheckFailed|DuplicateItem|ResourceNotFound)Exception");
            }
        }
    }

    private static String mangle(List<String> tokens, Random random) {
        List<String> mangled = new ArrayList<>(tokens);
        for (int edits = random.nextInt(1, 4); edits > 0 && !mangled.isEmpty(); edits--) {
            int at = random.nextInt(mangled.size());
            List<String> source = random.nextBoolean() ? tokens : STRAYS;
            String other = source.get(random.nextInt(source.size()));
            switch (random.nextInt(6)) {
                case 0 -> mangled.remove(at);
                case 1 -> mangled.add(at, other);
                case 2 ->
                    mangled.subList(at, random.nextInt(at, mangled.size()) + 1).clear();
                default -> mangled.set(at, other);
            }
        }
        return String.join(" ", mangled);
    }

    private EngineFixture.Raw send(String operation, String member, Map<String, Object> rest, String text) {
        Map<String, Object> used = new HashMap<>(VALUES);
        used.keySet()
                .retainAll(TOKEN.matcher(text).results().map(MatchResult::group).toList());
        Output request =
                Output.of("TableName", TABLE).put(member, text).putUnlessEmpty("ExpressionAttributeValues", used);
        rest.forEach(request::put);
        return instance.raw(operation, new String(request.toJson(), UTF_8));
    }

    private static Arguments statement(String text) {
        return Arguments.of("ExecuteStatement", "Statement", Map.of(), text);
    }
}
