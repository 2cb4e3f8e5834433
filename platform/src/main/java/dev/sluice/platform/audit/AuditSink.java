package dev.sluice.platform.audit;

import dev.sluice.contracts.audit.AuditEntry;
import java.sql.SQLException;
import java.util.List;

/** Where a service puts its entries. After a failure it is given the same ones again. */
@FunctionalInterface
public interface AuditSink {

    String PATH = "/internal/v1/audit";

    void store(List<AuditEntry> entries) throws SQLException;
}
