package dev.sluice.flow.secret;

import java.util.Locale;
import java.util.regex.Pattern;

/** The three sorts of thing that a project keeps beside its files. Each has names of its own. */
public enum Sort {
    VARIABLE("var.", "\\w+(\\.\\w+)*", "letters, digits and '_', with '.' between words"),
    SECRET("secret.", VARIABLE.name.pattern(), VARIABLE.nameInWords),
    CONNECTION("connection.", "\\w[\\w-]*", "letters, digits, '_' and '-'");

    private static final int LONGEST_NAME = 128;

    private final String prefix;
    private final Pattern name;
    private final String nameInWords;

    Sort(String prefix, String name, String nameInWords) {
        this.prefix = prefix;
        this.name = Pattern.compile(name);
        this.nameInWords = nameInWords;
    }

    /** What goes before a name to make it a key, as in {@code var.REGION}. */
    public String prefix() {
        return prefix;
    }

    public boolean allows(String candidate) {
        return candidate.length() <= LONGEST_NAME && name.matcher(candidate).matches();
    }

    public String allowedNames() {
        return "at most %d %s".formatted(LONGEST_NAME, nameInWords);
    }

    public String noun() {
        return name().toLowerCase(Locale.ROOT);
    }
}
