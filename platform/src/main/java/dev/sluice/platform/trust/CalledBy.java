package dev.sluice.platform.trust;

import dev.sluice.platform.client.Service;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The services that may call a route under {@code /internal}, beside instances of the one that serves it. */
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface CalledBy {

    Service[] value();
}
