package dev.sluice.jobs.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.properties.Property;
import java.io.ByteArrayOutputStream;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Hides some secrets, in each of their {@link Forms}. Any thread may use it. */
public final class Mask {

    public static final Mask NONE = new Mask(Set.of());

    private static final byte[] STARS = "***".getBytes(UTF_8);
    private static final int LONGEST_KEY_LIST = 200;

    /** Fewer bytes than this may be the same as a secret's first ones by chance. */
    private static final int TELLING_BEGINNING = 12;

    /** What the parser quotes of a broken output file may be just the beginning of a secret. */
    private static final Pattern QUOTED_WORD = Pattern.compile("(?<=Unrecognized token ')[^']+");

    /** The jobs of a run mostly hide the same, and the mask of a private key takes milliseconds to build. */
    private static volatile WeakReference<Mask> latest = new WeakReference<>(NONE);

    private final Set<String> secrets;
    private final Automaton forms;
    private final int reach;

    private Mask(Set<String> secrets) {
        this.secrets = secrets;
        List<byte[]> patterns = secrets.stream()
                .flatMap(secret -> Forms.of(secret).stream())
                .distinct()
                .map(form -> form.getBytes(UTF_8))
                .toList();
        forms = new Automaton(patterns);
        reach = patterns.stream().mapToInt(pattern -> pattern.length).max().orElse(0);
    }

    public static Mask of(Set<String> secrets) {
        if (secrets.isEmpty()) {
            return NONE;
        }
        Mask mask = latest.get();
        if (mask == null || !mask.secrets.equals(secrets)) {
            mask = new Mask(secrets);
            latest = new WeakReference<>(mask);
        }
        return mask;
    }

    /** How far to either side of a byte one has to look to know whether it is hidden. With nothing to hide, 0. */
    public int reach() {
        return reach;
    }

    /** Puts a star in the place of each hidden byte, so that no offset moves. */
    public void overwrite(byte[] bytes) {
        find(bytes, forms::matched).stream().forEach(index -> bytes[index] = '*');
    }

    /** How many of the last bytes cannot be judged until more have come. */
    public int undecided(byte[] bytes) {
        int state = Automaton.START;
        for (byte next : bytes) {
            state = forms.next(state, next);
        }
        return forms.pending(state);
    }

    /** Puts three stars in the place of each hidden stretch. */
    public String text(String text) {
        return shorten(text, forms::matched);
    }

    /** As {@link #text}, for words about a failure, which may quote only the beginning of a long value. */
    public String message(String text) {
        return shorten(
                text,
                state -> Math.max(
                        forms.matched(state), forms.pending(state) < TELLING_BEGINNING ? 0 : forms.pending(state)));
    }

    private String shorten(String text, IntUnaryOperator hiddenAt) {
        if (reach == 0) {
            return text;
        }
        byte[] bytes = text.getBytes(UTF_8);
        BitSet hidden = find(bytes, hiddenAt);
        var shown = new ByteArrayOutputStream();
        int end = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
            shown.write(bytes, end, start - end);
            shown.writeBytes(STARS);
            end = hidden.nextClearBit(start);
        }
        shown.write(bytes, end, bytes.length - end);
        return shown.toString(UTF_8);
    }

    /** The retry keys are left, because the scheduler acts on them and a short secret may happen to be in a number. */
    public List<Property> properties(List<Property> properties) {
        return reach == 0
                ? properties
                : properties.stream()
                        .map(it -> isRetryNumber(it) ? it : new Property(it.key(), text(it.value()), it.source()))
                        .toList();
    }

    public Map<String, String> outputs(Map<String, String> outputs) {
        var shown = new LinkedHashMap<String, String>();
        outputs.forEach((key, value) -> shown.put(text(key), text(value)));
        return shown;
    }

    /** Later jobs get the outputs as they are left here, so the reason says which ones were changed. */
    public AttemptResult result(AttemptResult result) {
        if (reach == 0) {
            return result;
        }
        Map<String, String> outputs = outputs(result.outputs());
        List<String> changed = outputs.entrySet().stream()
                .filter(output -> !output.getValue().equals(result.outputs().get(output.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        String reason = result.reason() == null
                ? null
                : QUOTED_WORD.matcher(message(result.reason())).replaceAll("***");
        if (reason == null && !changed.isEmpty()) {
            reason =
                    "A secret was replaced by *** in these outputs: %s. Fix: let later jobs name the secret themselves."
                            .formatted(StringUtils.abbreviate(String.join(", ", changed), LONGEST_KEY_LIST));
        }
        return new AttemptResult(
                result.outcome(), result.startedAt(), result.endedAt(), result.exitCode(), reason, outputs);
    }

    private static boolean isRetryNumber(Property property) {
        return (property.key().equals("retries") || property.key().startsWith("retry.backoff"))
                && StringUtils.containsOnly(property.value(), "0123456789. ");
    }

    /** @param hiddenAt how many of the last bytes are to be hidden in a state */
    private BitSet find(byte[] bytes, IntUnaryOperator hiddenAt) {
        var hidden = new BitSet();
        int state = Automaton.START;
        for (int i = 0; i < bytes.length; i++) {
            state = forms.next(state, bytes[i]);
            int length = hiddenAt.applyAsInt(state);
            if (length > 0) {
                hidden.set(i + 1 - length, i + 1);
            }
        }
        return hidden;
    }
}
