package dev.sluice.contracts.user;

import java.util.List;

/** {@code PUT /api/v1/groups/{name}} gives a {@link GroupView}. Members are set on the users. */
public record GroupRoles(List<String> roles) {}
