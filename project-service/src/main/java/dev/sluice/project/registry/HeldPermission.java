package dev.sluice.project.registry;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant.Kind;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;

/** One permission of one user or group. */
@Embeddable
record HeldPermission(
        @Column(nullable = false) @Enumerated(EnumType.STRING)
        Kind kind,

        @Column(nullable = false) String name,

        @Column(nullable = false) @Enumerated(EnumType.STRING)
        Permission permission) {}
