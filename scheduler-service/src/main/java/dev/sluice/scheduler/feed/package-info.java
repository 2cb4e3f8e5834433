/**
 * The events of all runs in one order. Kafka, the streams and the webhooks each follow it by position, from the
 * database and on threads of their own, so the loop waits for none of them and nothing is lost with a leader.
 */
package dev.sluice.scheduler.feed;
