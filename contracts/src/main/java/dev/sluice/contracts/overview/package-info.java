/** Views across projects. */
package dev.sluice.contracts.overview;
