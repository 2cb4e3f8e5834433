package dev.sluice.jobs.child;

import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.type.JobType;

/** A type whose command is a {@link ChildJvm}. */
public interface ChildJob extends JobType {

    @Override
    default boolean saysWhyItFails() {
        return true;
    }

    @Override
    default boolean keepsDataApart(JobProperties properties) {
        return true;
    }
}
