package dev.sluice.flow.plan;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Another flow as a file names it: {@code hourly}, or {@code crm/hourly}.
 *
 * @param project null for the file's own
 */
public record FlowName(@Nullable String project, String flow) {
    public static final String HOW_TO_WRITE = "write it like hourly, or like crm/hourly for one in another project";

    public static Optional<FlowName> parse(String text) {
        int slash = text.indexOf('/');
        String project = slash < 0 ? null : text.substring(0, slash).strip();
        String flow = text.substring(slash + 1).strip();
        return flow.isEmpty() || flow.contains("/") || "".equals(project) || text.indexOf('\0') >= 0
                ? Optional.empty()
                : Optional.of(new FlowName(project, flow));
    }

    public String projectOr(String own) {
        return project == null ? own : project;
    }

    @Override
    public String toString() {
        return project == null ? flow : project + "/" + flow;
    }
}
