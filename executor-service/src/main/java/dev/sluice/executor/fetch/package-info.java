/** Gets from the project service what an attempt needs, with that attempt's token. The executor has no other. */
package dev.sluice.executor.fetch;
