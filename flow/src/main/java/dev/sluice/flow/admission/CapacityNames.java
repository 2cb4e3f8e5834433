package dev.sluice.flow.admission;

import java.util.Locale;
import java.util.regex.Pattern;

/** The names of pools and queues, which mean the same in any letter case. */
public final class CapacityNames {
    public static final String RULE = "up to 64 letters, digits, '.', '_' and '-', starting with a letter or digit";

    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}");

    private CapacityNames() {}

    public static String canonical(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    public static boolean isValid(String name) {
        return VALID.matcher(canonical(name)).matches();
    }
}
