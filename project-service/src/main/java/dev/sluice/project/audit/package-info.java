/** Keeps the audit trail of all services, and shows each admin their part of it. */
package dev.sluice.project.audit;
