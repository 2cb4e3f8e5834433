package dev.sluice.systemtests.faults;

import dev.sluice.flow.engine.Status;
import java.util.List;

/** When a job may start, worked out apart from the engine. */
enum Rule {
    DEFAULT,
    ALL_SUCCESS,
    ALL_DONE,
    ALL_FAILED,
    NONE_FAILED,
    ONE_SUCCESS,
    ONE_FAILED;

    boolean opensFor(List<Status> parents) {
        return switch (this) {
            case DEFAULT, ALL_SUCCESS -> parents.stream().allMatch(Status.SUCCEEDED::equals);
            case ALL_DONE -> parents.stream().allMatch(Status::isFinal);
            case ALL_FAILED -> parents.stream().allMatch(Status::isBad);
            case NONE_FAILED -> parents.stream().allMatch(Status::isGood);
            case ONE_SUCCESS -> parents.contains(Status.SUCCEEDED);
            case ONE_FAILED -> parents.stream().anyMatch(Status::isBad);
        };
    }
}
