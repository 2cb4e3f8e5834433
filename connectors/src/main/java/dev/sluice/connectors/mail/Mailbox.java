package dev.sluice.connectors.mail;

import java.io.Serializable;

/** @param name any text on one line; may be empty */
public record Mailbox(String name, String address) implements Serializable {}
