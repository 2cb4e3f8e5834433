/** What {@code sluice import} sends to {@code /api/v1/imports}. Only the server's admins may call it. */
package dev.sluice.contracts.imports;
