/** The scheduler's part in variables and secrets. It never sees a secret: it lets an executor fetch them. */
package dev.sluice.scheduler.secret;
