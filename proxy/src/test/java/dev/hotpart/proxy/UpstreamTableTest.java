package dev.hotpart.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.protocol.DynamoDb;
import dev.hotpart.core.protocol.Response;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpstreamTableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "TableId":"a-b","CreationDateTime":1.5E9 | a-b
            "TableId":null,"CreationDateTime":1.5E9  | 1.5E9
            "CreationDateTime":1700000000.120        | 1700000000.120
            """)
    void isToldFromALaterTableByItsIdOrElseItsCreationTime(String members, String id) {
        assertThat(UpstreamTable.of(described(members), reply(200, "{}")).id()).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource({"200,ENABLED,expires", "200,ENABLING,expires", "200,DISABLING,", "200,DISABLED,", "400,ENABLED,"})
    void hasATtlAttributeOnlyWhileTtlIsOn(int httpStatus, String ttlStatus, String attribute) {
        Response ttl = reply(httpStatus, """
                {"TimeToLiveDescription":{"TimeToLiveStatus":"%s","AttributeName":"expires"}}""".formatted(ttlStatus));
        assertThat(UpstreamTable.of(described("\"TableId\":\"a\""), ttl).ttlAttribute())
                .isEqualTo(attribute);
    }

    private static Response described(String members) {
        return reply(200, """
                {"Table":{"TableName":"Things","KeySchema":[{"AttributeName":"pk","KeyType":"HASH"}],
                "AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"}],
                "ProvisionedThroughput":{"ReadCapacityUnits":0,"WriteCapacityUnits":0},%s}}""".formatted(members));
    }

    private static Response reply(int status, String json) {
        return Response.of(status, DynamoDb.CONTENT_TYPE, json.getBytes(UTF_8));
    }
}
