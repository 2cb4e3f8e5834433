/** Lets every gateway answer from memory, and still know of a change made through another within two seconds. */
package dev.sluice.gateway.revision;
