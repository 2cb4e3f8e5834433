/** What every request meets first: who is believed about its origin, which site sent it, and its reply's headers. */
package dev.sluice.gateway.edge;
