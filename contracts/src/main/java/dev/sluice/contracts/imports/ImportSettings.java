package dev.sluice.contracts.imports;

import java.time.ZoneId;

/**
 * The settings of the server that bear on a move: {@code GET /api/v1/imports/settings}.
 *
 * @param runsUsersWork whether it has an OS user for the work of people who are no admins
 */
public record ImportSettings(ZoneId zone, boolean runsUsersWork) {}
