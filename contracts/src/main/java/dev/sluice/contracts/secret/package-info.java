/**
 * Variables, secrets and connections, under {@code /api/v1/projects/{project}}: {@code GET /variables}, {@code /secrets}
 * and {@code /connections} list them, and {@code GET}, {@code PUT} and {@code DELETE} of {@code /{name}} work on one.
 */
package dev.sluice.contracts.secret;
