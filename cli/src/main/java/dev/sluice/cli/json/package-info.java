/**
 * The API's records to and from JSON. Jackson's streaming layer does the parsing. Its data binding is left out, since
 * it takes longer to start than a whole command may.
 */
package dev.sluice.cli.json;
