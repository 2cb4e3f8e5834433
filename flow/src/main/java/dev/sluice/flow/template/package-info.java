/**
 * Finds the references in bash, Python and SQL, and says what each language would make of a value in that place. The
 * checks at upload and the job types both go by it.
 */
package dev.sluice.flow.template;
