package dev.sluice.jobs.mail;

import dev.sluice.connectors.mail.Mailbox;
import dev.sluice.flow.properties.Lists;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.type.JobException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads lists of addresses. A value that is a whole item may be a list; any other cannot add a recipient. */
final class Mailboxes {
    private static final Pattern NAMED = Pattern.compile("(?s)([^<]*+)<([^<>]*+)>");
    private static final Pattern ADDRESS = Pattern.compile("[\\w.#$&'*+/=?^`{|}~-]++@[A-Za-z0-9.-]++");

    private Mailboxes() {}

    static List<Mailbox> all(Template list, String key) {
        return list.items().stream()
                .flatMap(item -> item.isOneValue() ? itemsOfValue(item.fill()) : Stream.of(item))
                .map(item -> one(item, key))
                .toList();
    }

    static Mailbox one(Template item, String key) {
        Matcher named = NAMED.matcher(item.skeleton());
        boolean hasName = named.matches();
        String name =
                hasName ? item.part(StringUtils.strip(named.group(1), "\" ")).fill() : "";
        String address = (hasName ? item.part(named.group(2)) : item).fill().strip();
        if (!ADDRESS.matcher(address).matches()) {
            throw new JobException(
                    "'%s' in '%s' is not a mail address".formatted(oneLine(address), key),
                    "write ann@example.org or Ann Lee <ann@example.org>, with commas between several");
        }
        return new Mailbox(oneLine(name), address);
    }

    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]++", " ").strip();
    }

    /** An output that was a list is in brackets, with or without JSON's quotes. */
    private static Stream<Template> itemsOfValue(String value) {
        return value.startsWith("[\"")
                ? Lists.parse(value).stream().map(Template::literal)
                : Template.literal(StringUtils.strip(value, "[]")).items().stream();
    }
}
