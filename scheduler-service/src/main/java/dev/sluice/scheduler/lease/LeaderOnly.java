package dev.sluice.scheduler.lease;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a controller, or one of its methods, whose calls a standby passes on to the leader. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface LeaderOnly {

    /** Whether the reply may take minutes, because it waits for an executor. */
    boolean slow() default false;
}
