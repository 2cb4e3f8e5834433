package dev.sluice.jobs.secret;

import dev.sluice.flow.secret.Sort;

/** An attempt has asked for something that has yet to be fetched. Nothing has started, so it can be prepared again. */
public final class NotFetchedException extends RuntimeException {

    private final Sort sort;
    private final String name;

    NotFetchedException(Sort sort, String name) {
        super(null, null, false, false);
        this.sort = sort;
        this.name = name;
    }

    public Sort sort() {
        return sort;
    }

    public String name() {
        return name;
    }
}
