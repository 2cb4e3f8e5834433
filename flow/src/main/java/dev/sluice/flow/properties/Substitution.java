package dev.sluice.flow.properties;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over one text that replaces its references, inner ones first. It stops at a value that is not known yet and
 * can go on from there.
 */
final class Substitution {

    private final String key;
    private final String written;
    private final boolean lenient;
    private final Resolver resolver;
    private final MarkedText result = new MarkedText();

    /** Where in the result each reference that is still open began. */
    private final Deque<Integer> open = new ArrayDeque<>();

    private int position;
    private boolean closing;

    private Substitution(String key, String written, boolean lenient, Resolver resolver) {
        this.key = key;
        this.written = written;
        this.lenient = lenient;
        this.resolver = resolver;
    }

    static Substitution strict(String key, String written, Resolver resolver) {
        return new Substitution(key, written, false, resolver);
    }

    static Substitution lenient(String text, Resolver resolver) {
        return new Substitution("the text", text, true, resolver);
    }

    String key() {
        return key;
    }

    MarkedText result() {
        return result;
    }

    /** Goes as far as it can. Returns the key whose value it needs next, or null at the end. */
    @Nullable
    String advance() {
        while (closing || position < written.length()) {
            if (closing) {
                String needed = close(open.element());
                if (needed != null) {
                    return needed;
                }
                open.pop();
                closing = false;
            } else {
                if (written.startsWith("${", position)) {
                    open.push(result.length());
                }
                char c = written.charAt(position++);
                result.append(c, false);
                closing = c == '}' && !open.isEmpty();
            }
        }
        return null;
    }

    /** Replaces the end of the result, from {@code start} on, if it is a reference. */
    private @Nullable String close(int start) {
        MarkedText value;
        try {
            Matcher reference = References.START.matcher(result.chars()).region(start, result.length());
            String name = reference.lookingAt() ? nameIn(reference) : null;
            TimeReference time = name == null ? timeAt(start) : null;
            if (time != null) {
                name = time.name();
            } else if (name == null) {
                return null;
            }
            value = resolver.isSet(name) ? resolver.known(name) : fallback(reference);
            if (value == null) {
                return name;
            }
            value = time == null ? value : shifted(time, value.toString());
        } catch (PropertyException e) {
            if (lenient) {
                return null;
            }
            throw e;
        }
        if (value != null) {
            result.truncate(start);
            resolver.append(key, result, value);
        }
        return null;
    }

    /** Data may give an offset or a pattern, but has no say in which key is read. */
    private @Nullable TimeReference timeAt(int start) {
        Matcher shape = TimeReference.SHAPE.matcher(result.chars()).region(start, result.length());
        if (!shape.matches() || result.hasDataBetween(start, shape.start(2))) {
            return null;
        }
        var time = TimeReference.of(shape);
        return resolver.isSet(time.name()) && (time.isUnmistakable() || time.isWellFormed()) ? time : null;
    }

    /** Null if the reference turns out to be meant for another program. */
    private @Nullable MarkedText shifted(TimeReference time, String value) {
        try {
            return MarkedText.of(time.applyTo(value, resolver.clock()), true);
        } catch (PropertyException e) {
            if (time.isUnmistakable()) {
                throw e;
            }
            return null;
        }
    }

    /** The key that a reference names, or null if it is meant for another program. */
    private @Nullable String nameIn(Matcher reference) {
        String name = reference.group("name");
        if (name == null) {
            var output = new References.Output(reference.group("job"), reference.group("key"));
            if (!resolver.isSet(output.ancestorMarker())) {
                return null;
            }
            name = output.property();
        }
        if (!isAuthorsChoice(reference)) {
            throw new PropertyException(
                    "'%s' builds the name of a reference from data, such as a job's output".formatted(key),
                    "have the job output the value itself, or choose the value in a script");
        }
        return name;
    }

    /** Data may pick one of a family of keys, as in <code>${host.${stage}}</code>, but not any key that it likes. */
    private boolean isAuthorsChoice(Matcher reference) {
        if (reference.group("name") == null) {
            return !result.hasDataBetween(reference.start(), reference.end());
        }
        return !result.hasDataBetween(reference.end("name"), reference.end())
                && IntStream.range(reference.start("name"), reference.end("name"))
                        .anyMatch(at -> !result.isData(at));
    }

    private MarkedText fallback(Matcher reference) {
        if (reference.group("fallback") != null) {
            return result.slice(reference.end(), result.length() - 1);
        }
        String name = reference.group("name");
        if (name != null) {
            boolean stored = name.startsWith("var.") || name.startsWith("secret.");
            throw new PropertyException(
                    "'%s' refers to ${%s}, which is not defined".formatted(key, name),
                    stored
                            ? "add it to the project, or have another project share it; sluice run takes it from --secrets"
                            : "define '%s' or pass it as a parameter; for a variable of the shell, leave out the braces"
                                    .formatted(name));
        }
        String job = reference.group("job");
        String output = reference.group("key");
        throw new PropertyException(
                "'%s' refers to %s, but the job '%s' has no output '%s'".formatted(key, reference.group(), job, output),
                "have that job write it, or give a default: ${%s:%s|default=x}".formatted(job, output));
    }
}
