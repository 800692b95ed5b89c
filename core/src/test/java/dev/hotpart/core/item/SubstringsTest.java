package dev.hotpart.core.item;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SubstringsTest {
    @Test
    void agreesWithAPlainSearchOnRepetitiveText() {
        Random random = new Random(1);
        int found = 0;
        for (int i = 0; i < 5_000; i++) {
            String whole = mostlyA(random, random.nextInt(200));
            String part = mostlyA(random, random.nextInt(40));

            assertThat(Substrings.contains(whole, part))
                    .as("%s in %s", part, whole)
                    .isEqualTo(whole.contains(part));
            found += part.length() > 16 && whole.contains(part) ? 1 : 0;
        }
        assertThat(found).isGreaterThan(100);
    }

    private static String mostlyA(Random random, int length) {
        return random.ints(length, 0, 12)
                .mapToObj(draw -> draw == 0 ? "b" : "a")
                .collect(joining());
    }
}
