package dev.sluice.contracts.imports;

import java.util.Map;

/**
 * What the importer wants to know at its next run: {@code GET|PUT /api/v1/imports/projects/{project}/notes}, and
 * {@code /api/v1/imports/notes} for what belongs to no project. The server only keeps it.
 */
public record ImportNotes(Map<String, String> notes) {}
