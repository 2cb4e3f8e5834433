/** An installation in one file, and back again. */
package dev.sluice.standalone.backup;
