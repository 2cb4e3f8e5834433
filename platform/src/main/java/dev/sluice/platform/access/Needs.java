package dev.sluice.platform.access;

import dev.sluice.contracts.access.Permission;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What the caller of a route under {@code /api} must hold. On a class, it covers the methods that declare nothing. A
 * route with none of this, {@link LoggedIn} and {@link Anonymous} is for the server's admins alone.
 */
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface Needs {

    /** A header that names one more permission to demand. Azkaban's calls are made of REST calls that may need less. */
    String ALSO = "Sluice-Also-Needs";

    /** Any one of them will do. A refusal names the first. */
    Permission[] value();

    On on() default On.PROJECT;
}
