/** The way back in, for whoever can reach the gateway's database. No route leads here. */
package dev.sluice.gateway.reset;
