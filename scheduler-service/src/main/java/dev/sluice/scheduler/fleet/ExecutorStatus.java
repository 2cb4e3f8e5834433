package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Advert;

/** @param active whether it is being heard from now */
public record ExecutorStatus(
        long id, String host, int port, int slots, Advert advert, boolean active, boolean shortOfDisk) {}
