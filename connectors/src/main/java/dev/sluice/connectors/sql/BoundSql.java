package dev.sluice.connectors.sql;

import java.io.Serializable;
import java.util.List;

/** One statement, and the value for each {@code ?} in it. */
public record BoundSql(String text, List<String> values) implements Serializable {}
