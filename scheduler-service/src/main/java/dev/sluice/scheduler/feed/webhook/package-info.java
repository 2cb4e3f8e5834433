/**
 * The feed by webhook. A subscription is a position in it, with at most one delivery in the queue, so its events keep
 * their order and a receiver that is away for a week takes no room.
 */
package dev.sluice.scheduler.feed.webhook;
