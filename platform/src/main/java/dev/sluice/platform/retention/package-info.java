/** What every service needs to delete old rows without holding up its other work. */
package dev.sluice.platform.retention;
