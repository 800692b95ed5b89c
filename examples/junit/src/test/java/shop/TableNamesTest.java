package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hotpart.embedded.Hotpart;
import dev.hotpart.junit.HotpartTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** For a template that leaves the names of its tables to the deployment. */
class TableNamesTest {
    @Test
    @HotpartTest(load = "audit.yaml", tableNames = "AuditLog=audit")
    void theFunctionLearnsItsTablesName(Hotpart hotpart) {
        assertEquals("audit", hotpart.tableName("AuditLog"));
        assertEquals(Map.of("AUDIT_TABLE", "audit"), hotpart.environment());
    }
}
