package dev.sluice.gateway;

import dev.sluice.platform.audit.AuditOutbox;
import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.platform.launch.SluiceService;
import org.springframework.context.annotation.Import;

@SluiceService(name = "api-gateway", jpa = false)
@Import(AuditOutbox.class)
public class GatewayApplication {
    public static void main(String[] args) {
        ServiceLauncher.run(GatewayApplication.class, args);
    }
}
