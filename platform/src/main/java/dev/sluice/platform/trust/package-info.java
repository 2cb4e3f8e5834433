/** Who may call what under {@code /internal}: each service the routes that name it, and an executor its own attempts'. */
package dev.sluice.platform.trust;
