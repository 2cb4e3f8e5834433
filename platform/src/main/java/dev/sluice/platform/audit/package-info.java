/** Gets audit entries from any service to the project service, without anybody waiting for that. */
package dev.sluice.platform.audit;
