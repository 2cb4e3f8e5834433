/** Slows the guessing of passwords, without letting the guesser keep their owners out. */
package dev.sluice.gateway.throttle;
