package dev.sluice.platform.problem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.ErrorCode;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class FailuresTest {

    @Test
    void aRollbackOnABrokenConnectionIsAnOutageButARefusedStatementIsNot() {
        var rollback = new RuntimeException("JDBC rollback failed", new SQLException("Connection is closed"));
        var statement = new RuntimeException(new SQLException("syntax error", "42601"));

        assertThat(Failures.explain(rollback).code()).isEqualTo(ErrorCode.UNAVAILABLE);
        assertThat(Failures.explain(statement).code()).isEqualTo(ErrorCode.INTERNAL);
    }
}
