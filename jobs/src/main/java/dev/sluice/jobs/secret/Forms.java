package dev.sluice.jobs.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.secret.Passwords;
import java.io.ByteArrayOutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.core.io.JsonStringEncoder;

/** The ways in which a secret gets printed by accident. */
final class Forms {

    /** A shorter piece, such as a line that holds only a brace, says nothing and would match everywhere. */
    static final int SHORTEST_PIECE = 4;

    private static final Pattern HEX_ESCAPE = Pattern.compile("%[0-9A-F]{2}|\\\\u[0-9A-F]{4}");
    private static final Pattern BROKEN_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private final Set<String> found = new HashSet<>();

    private Forms() {}

    static Set<String> of(String secret) {
        var forms = new Forms();
        if (!secret.isBlank()) {
            forms.add(secret.strip());
            forms.addBase64(secret.getBytes(UTF_8));
        }
        secret.lines()
                .map(String::strip)
                .filter(line -> line.length() >= SHORTEST_PIECE)
                .forEach(forms::add);
        for (String password : Passwords.in(secret)) {
            forms.add(password);
            if (!BROKEN_PERCENT.matcher(password).find()) {
                forms.add(URLDecoder.decode(password, UTF_8));
                forms.add(URLDecoder.decode(password.replace("+", "%2B"), UTF_8));
            }
        }
        forms.found.removeIf(String::isBlank);
        return forms.found;
    }

    private void add(String text) {
        found.add(text);
        // As bash -x shows it.
        found.add(text.replace("'", "'\\''"));
        found.add(asInPropertiesFile(text));
        addUrlEncoded(text);
        addJsonEscaped(text);
        addBase64(text.getBytes(UTF_8));
    }

    private void addUrlEncoded(String text) {
        String form = URLEncoder.encode(text, UTF_8);
        String strict = form.replace("*", "%2A").replace("%7E", "~");
        String path = strict.replace("+", "%20");
        // As JavaScript's encodeURIComponent leaves it.
        String lenient = path.replace("%2A", "*")
                .replace("%21", "!")
                .replace("%27", "'")
                .replace("%28", "(")
                .replace("%29", ")");
        List.of(form, form.replace("+", "%20"), strict, path, path.replace("%2F", "/"), lenient)
                .forEach(this::addInBothCases);
    }

    private void addJsonEscaped(String text) {
        var minimal = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(text, minimal);
        String ascii = StringEscapeUtils.escapeJson(text);
        List.of(minimal.toString(), ascii, ascii.replace("\\/", "/")).forEach(this::addInBothCases);
    }

    private void addInBothCases(String escaped) {
        found.add(escaped);
        found.add(HEX_ESCAPE
                .matcher(escaped)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().toLowerCase(Locale.ROOT))));
    }

    private void addBase64(byte[] bytes) {
        // The base64 command breaks its lines as mail does.
        Base64.getMimeEncoder().encodeToString(bytes).lines().forEach(this::addBase64);
        // Inside longer data, such as user:password, it starts at one of three places in a group of bytes.
        for (int lead = 0; lead < 3; lead++) {
            var shifted = new byte[lead + bytes.length];
            System.arraycopy(bytes, 0, shifted, lead, bytes.length);
            addBase64(
                    Base64.getEncoder().encodeToString(shifted).substring((8 * lead + 5) / 6, 8 * shifted.length / 6));
        }
    }

    private void addBase64(String encoded) {
        if (encoded.length() >= SHORTEST_PIECE) {
            found.add(encoded);
            found.add(encoded.replace('+', '-').replace('/', '_'));
        }
    }

    private static String asInPropertiesFile(String text) {
        var properties = new Properties();
        properties.setProperty("", text);
        var file = new ByteArrayOutputStream();
        Uncheck.run(() -> properties.store(file, null));
        String content = file.toString(ISO_8859_1);
        return content.substring(content.indexOf("\n=") + 2).stripTrailing();
    }
}
