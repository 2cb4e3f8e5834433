/** Keeping what is dear to read again. */
package dev.sluice.platform.cache;
