package dev.sluice.project.audit;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.audit.AuditSink;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.trust.CalledBy;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Audit trail", description = "The server's admins see every entry, and a project's admins its entries.")
class AuditController {

    private static final Paging EXPORT_STEP = new Paging(1000);

    private final AuditStore store;
    private final AccessCheck access;

    AuditController(AuditStore store, AccessCheck access) {
        this.store = store;
        this.access = access;
    }

    @GetMapping("/api/v1/audit")
    @Needs(value = ADMIN, on = On.LIST)
    @Operation(summary = "Search the audit trail, newest first")
    Page<AuditEntry> searchAuditTrail(
            @ParameterObject AuditFilter filter,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam @Nullable String cursor) {
        return store.page(filter, access.reach(ADMIN), cursor, new Paging(limit));
    }

    @GetMapping("/api/v1/audit/export")
    @Needs(value = ADMIN, on = On.LIST)
    @Operation(summary = "Download all the entries that a search finds, newest first")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = "text/csv"), @Content(mediaType = "application/x-ndjson")})
    void exportAuditTrail(
            @ParameterObject AuditFilter filter,
            @RequestParam(defaultValue = "csv") ExportFormat format,
            HttpServletResponse reply)
            throws IOException {
        Reach reach = access.reach(ADMIN);
        reply.setContentType(format.mediaType + ";charset=UTF-8");
        reply.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                "attachment; filename=\"audit.%s\"".formatted(format.name().toLowerCase(Locale.ROOT)));
        OutputStream out = reply.getOutputStream();
        out.write(format.head.getBytes(UTF_8));
        String cursor = null;
        do {
            Page<AuditEntry> page = store.page(filter, reach, cursor, EXPORT_STEP);
            for (AuditEntry entry : page.items()) {
                out.write(format.line(entry).getBytes(UTF_8));
            }
            cursor = page.next();
        } while (cursor != null);
    }

    @PostMapping(AuditSink.PATH)
    @CalledBy({Service.GATEWAY, Service.SCHEDULER})
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void takeEntries(@RequestBody List<AuditEntry> entries) {
        store.store(entries);
    }
}
