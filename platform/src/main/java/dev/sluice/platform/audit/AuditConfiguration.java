package dev.sluice.platform.audit;

import java.util.Optional;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;

@AutoConfiguration
class AuditConfiguration {

    @Bean
    AuditTrail auditTrail(Optional<AuditSink> sink) {
        return new AuditTrail(sink);
    }
}
