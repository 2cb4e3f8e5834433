package dev.sluice.contracts.project;

import dev.sluice.flow.plan.Param;
import java.util.List;

/**
 * A flow of the current version. {@code GET /{project}/flows} gives a list of them by id, without the inline embedded
 * ones; it is empty before the first upload.
 *
 * @param file the file that defines it
 */
public record FlowView(
        String id,
        String file,
        FlowLock lock,
        List<String> successEmails,
        List<String> failureEmails,
        List<Param> params) {}
