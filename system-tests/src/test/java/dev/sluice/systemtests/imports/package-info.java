/** {@code sluice import}, with a second Sluice standing in for Azkaban through its AJAX API. */
package dev.sluice.systemtests.imports;
