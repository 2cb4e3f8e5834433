package dev.sluice.project.audit;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.audit.AuditEntry;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

enum ExportFormat {
    /** Without the byte order mark, Excel does not take it for UTF-8. */
    CSV("text/csv", "\uFEFFat,user,action,outcome,project,detail,id\r\n"),
    JSONL("application/x-ndjson", "");

    /** Where a spreadsheet would begin a formula. Some split lines at a semicolon or a tab, and then ignore our quotes. */
    private static final Pattern FORMULA =
            Pattern.compile("(^|[;\t\r\n])(?=[ \"\\p{Z}]*+[-=+@\uFF0D\uFF1D\uFF0B\uFF20])");

    final String mediaType;
    final String head;

    ExportFormat(String mediaType, String head) {
        this.mediaType = mediaType;
        this.head = head;
    }

    String line(AuditEntry entry) {
        if (this == JSONL) {
            return JsonMapper.shared().writeValueAsString(entry) + "\n";
        }
        return Stream.of(
                        entry.at(),
                        entry.user(),
                        entry.action(),
                        entry.outcome(),
                        entry.project(),
                        entry.detail(),
                        entry.id())
                .map(value -> cell(Objects.toString(value, "")))
                .collect(joining(",", "", "\r\n"));
    }

    private static String cell(String text) {
        return '"' + FORMULA.matcher(text).replaceAll("$1'").replace("\"", "\"\"") + '"';
    }
}
