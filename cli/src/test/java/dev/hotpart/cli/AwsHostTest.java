package dev.hotpart.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names are only resolved by the SDK's rules. None is looked up or called. */
class AwsHostTest {
    @ParameterizedTest
    @CsvSource({
        "dynamodb.eu-west-1.amazonaws.com, eu-west-1, streams.dynamodb.eu-west-1.amazonaws.com",
        "DynamoDB.eu-west-1.amazonaws.com:443/, eu-west-1, streams.dynamodb.eu-west-1.amazonaws.com:443/",
        "111122223333.ddb.eu-west-1.amazonaws.com, eu-west-1, streams.dynamodb.eu-west-1.amazonaws.com",
        "111122223333.ddb.eu-west-1.api.aws, eu-west-1, streams-dynamodb.eu-west-1.api.aws",
        "dynamodb.eu-west-1.api.aws, eu-west-1, streams-dynamodb.eu-west-1.api.aws",
        "dynamodb-fips.us-east-1.amazonaws.com, us-east-1, streams.dynamodb-fips.us-east-1.amazonaws.com",
        "dynamodb-fips.us-east-1.api.aws, us-east-1, streams-dynamodb-fips.us-east-1.api.aws",
        "dynamodb.us-gov-west-1.amazonaws.com, us-gov-west-1, streams.dynamodb.us-gov-west-1.amazonaws.com",
        "dynamodb.cn-north-1.amazonaws.com.cn, cn-north-1, streams.dynamodb.cn-north-1.amazonaws.com.cn",
        "dynamodb.cn-north-1.api.amazonwebservices.com.cn, cn-north-1, streams-dynamodb.cn-north-1.api.amazonwebservices.com.cn",
        "dynamodb.eusc-de-east-1.amazonaws.eu, eusc-de-east-1, streams.dynamodb.eusc-de-east-1.amazonaws.eu",
        "dynamodb.us-iso-east-1.c2s.ic.gov, us-iso-east-1, streams.dynamodb.us-iso-east-1.c2s.ic.gov",
        "vpce-1a2b.dynamodb.us-east-2.vpce.amazonaws.com, us-east-2, vpce-1a2b.dynamodb.us-east-2.vpce.amazonaws.com",
        "dynamodb.eu-west-1.amazonaws.com.example.test, , dynamodb.eu-west-1.amazonaws.com.example.test",
        "dynamodb.my-team.example.test, , dynamodb.my-team.example.test",
        "localhost:8000, , localhost:8000"
    })
    void aHostNamesItsRegionAndItsStreams(String host, String region, String streams) {
        URI url = URI.create("https://" + host);
        assertThat(AwsHost.of(url).map(AwsHost::region).orElse(null)).isEqualTo(region);
        assertThat(AwsHost.streamsOf(url)).hasToString("https://" + streams);
    }
}
