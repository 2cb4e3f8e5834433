/**
 * A project's variables, secrets and connections. What is write-only is stored encrypted, and leaves this package only
 * for an executor that holds an attempt of a project that may use it.
 */
package dev.sluice.project.secret;
