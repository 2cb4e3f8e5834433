package dev.sluice.contracts.user;

import dev.sluice.contracts.access.Permission;
import java.util.List;

/** @param permissions they hold in every project */
public record RoleView(String name, List<Permission> permissions) {}
