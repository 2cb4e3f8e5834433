/** The nodes that wait, in the leader's loop; and of their kinds, those that an executor checks or a person approves. */
package dev.sluice.scheduler.wait;
