/** The audit trail: who changed what, who logged in, and who was refused. The project service keeps it. */
package dev.sluice.contracts.audit;
