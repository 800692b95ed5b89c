package dev.hotpart.insight.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.core.call.Mutation;
import dev.hotpart.core.call.Write;
import dev.hotpart.core.item.Item;
import dev.hotpart.insight.report.ShapeNotation.WriteKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeNotationTest {
    @ParameterizedTest
    @CsvSource({
        "PUT IF attribute_not_exists(pk), PUT",
        "DELETE IF version = ?, DELETE",
        "DELETE tags ?, UPDATE",
        "SET a = ? IF b = ?, UPDATE",
        "CHECK IF a = ?, CHECK",
        "(other shapes), UPDATE"
    })
    void readsTheWritesOfSavedReports(String shape, WriteKind kind) {
        assertThat(ShapeNotation.kindOfWrite(shape)).isEqualTo(kind);
    }

    @Test
    void readsWhatCoreWrites() {
        assertThat(kindOf(new Mutation.Put(Item.EMPTY))).isEqualTo(WriteKind.PUT);
        assertThat(kindOf(new Mutation.Insert(Item.EMPTY))).isEqualTo(WriteKind.PUT);
        assertThat(kindOf(new Mutation.Delete(false))).isEqualTo(WriteKind.DELETE);
        assertThat(kindOf(new Mutation.Check())).isEqualTo(WriteKind.CHECK);
    }

    @Test
    void aFilteredQueryIsNoScan() {
        assertThat(ShapeNotation.isFilteredScan("FILTER a = ?")).isTrue();
        assertThat(ShapeNotation.isFilteredScan("pk = ? FILTER a = ?")).isFalse();
    }

    private static WriteKind kindOf(Mutation mutation) {
        return ShapeNotation.kindOfWrite(new Write(null, null, mutation, null, false).shape());
    }
}
