package dev.sluice.flow.wait;

import java.util.regex.Pattern;

/** What an event may be called, by those who post it and those who wait for it alike. */
public final class EventNames {
    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,200}");

    private EventNames() {}

    /** @throws WaitException if it cannot be one */
    public static String name(String text) {
        return checked("event", "name", text);
    }

    /** @throws WaitException if it cannot be one */
    public static String key(String text) {
        return checked("key", "key", text);
    }

    private static String checked(String key, String part, String text) {
        if (!NAME.matcher(text.strip()).matches()) {
            throw new WaitException(
                    key,
                    "the event's %s is empty, too long or not plain text".formatted(part),
                    "use 1 to 200 characters, and no control character");
        }
        return text.strip();
    }
}
