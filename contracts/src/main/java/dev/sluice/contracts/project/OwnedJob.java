package dev.sluice.contracts.project;

/** A job or an embedded flow of a project's current version that names an owner: {@code GET /api/v1/jobs?owner}. */
public record OwnedJob(String project, String owner, String name, String type, String file, int line) {}
