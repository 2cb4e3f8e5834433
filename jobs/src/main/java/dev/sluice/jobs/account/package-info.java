/**
 * Running a job as another OS user. Once a folder has been handed to a user, the executor never opens a path in it:
 * whatever has to be read or written there is done by a process of that user.
 */
package dev.sluice.jobs.account;
