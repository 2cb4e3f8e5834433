/**
 * Deletes history that is past its age. A deleted run leaves a stub, so that nothing which asks what a date has had
 * gets another answer than before.
 */
package dev.sluice.scheduler.retention;
