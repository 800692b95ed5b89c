package dev.hotpart.core.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotationTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 3, 800, 1_400, 2_049, 2_050, 2_051, 50_000})
    void keepsBothEndsOfWhatJavaWouldPrint(int length) {
        for (List<String> list : List.of(
                IntStream.range(0, length).mapToObj(Integer::toString).toList(), Collections.nCopies(length, ""))) {
            String whole = list.toString();

            assertThat(Quotation.of(list, Shape.listOf(Shape.string())))
                    .isEqualTo(
                            whole.length() <= 4_096
                                    ? whole
                                    : whole.substring(0, 2_048) + "..." + whole.substring(whole.length() - 2_048));
        }
    }
}
