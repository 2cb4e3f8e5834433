package dev.sluice.platform.access;

import dev.sluice.contracts.project.Grant;
import java.util.List;

/** As much of a project as decides who may do what in it. */
public record ProjectGrants(long id, String name, List<Grant> grants) {}
