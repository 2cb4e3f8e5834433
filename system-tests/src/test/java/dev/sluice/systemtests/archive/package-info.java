/** What Maven packs: the archive, as a user with only a JRE meets it, and the services' own jars. */
package dev.sluice.systemtests.archive;
