package dev.sluice.contracts.user;

import java.util.List;

/**
 * What {@code POST /api/v1/users/import} made of an {@code azkaban-users.xml}.
 *
 * @param users those that were created or replaced
 * @param kept the users who existed already, and are as they were
 */
public record UserImport(
        List<String> users, List<String> groups, List<String> roles, List<String> kept, List<String> warnings) {}
