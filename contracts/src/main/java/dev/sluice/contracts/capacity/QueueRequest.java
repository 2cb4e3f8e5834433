package dev.sluice.contracts.capacity;

import java.util.List;

/** @param projects the names of the only projects that may use the queue */
public record QueueRequest(List<String> projects) {}
