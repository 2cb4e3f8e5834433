/** One HTTP request, and what is made of its reply. */
package dev.sluice.connectors.http;
