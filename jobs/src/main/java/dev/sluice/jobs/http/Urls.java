package dev.sluice.jobs.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.http.Request;
import dev.sluice.flow.template.Template;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.JobException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Builds URLs in which a value is one piece: of a host's name, of a segment of the path, or of a parameter. */
final class Urls {
    private static final Pattern ABSOLUTE = Pattern.compile("(?is)(https?://[^/?#]*+)(.*)");
    private static final Pattern HOST_AND_PORT = Pattern.compile("[\\w.-]*+(:\\d++)?");
    private static final Pattern SEGMENT = Pattern.compile("/|[^/]++");
    private static final Pattern NEVER_IN_A_URL = Pattern.compile("[ \"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

    private Urls() {}

    /** A value at the very start may be a URL itself, as in <code>${var.API}/orders</code>. */
    static String fill(Template written) {
        Template url = written.strip();
        if (url.startsWithValue() && isAbsolute(url.trustingFirstValue().skeleton())) {
            url = url.trustingFirstValue();
        }
        Matcher absolute = ABSOLUTE.matcher(url.skeleton());
        String origin = absolute.matches() ? url.part(absolute.group(1)).fill(Urls::hostPiece) : "";
        String rest = origin.isEmpty() ? url.skeleton() : absolute.group(2);
        String path = StringUtils.substringBefore(rest, '?');

        var filled = new StringBuilder(origin);
        url.part(path).parts(SEGMENT).forEach(segment -> filled.append(segment(segment)));
        return filled + url.part(rest.substring(path.length())).fill(Urls::encode);
    }

    /** A path is added to the connection's URL. A whole URL has to be on the connection's host. */
    static URI within(Connection connection, String url) {
        String base = connection.require("url").strip();
        URI home = parse(base, "The url of the connection '%s'".formatted(connection.name()));
        URI target = parse(isAbsolute(url) ? url : join(base, url), "The job's url");
        if (!Request.originOf(target).equals(Request.originOf(home))) {
            throw new JobException(
                    "The url is on %s, and the connection '%s' is for %s"
                            .formatted(Request.originOf(target), connection.name(), Request.originOf(home)),
                    "give only the path, or leave the connection out");
        }
        return target;
    }

    /** @param whose how a message begins. It does not quote the URL, which may hold a key. */
    static URI parse(String url, String whose) {
        try {
            var parsed = new URI(NEVER_IN_A_URL.matcher(url).replaceAll(odd -> encode(odd.group())));
            if (isAbsolute(url) && parsed.getHost() != null) {
                return URI.create(parsed.toASCIIString());
            }
        } catch (URISyntaxException e) {
            throw new JobException("%s is malformed (%s)".formatted(whose, e.getReason()), "correct it");
        }
        throw new JobException(
                whose + " is not http:// or https:// and the name of a host",
                "write it like https://example.org/path, or give a path and an http connection");
    }

    static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    private static String join(String base, String url) {
        String path = StringUtils.substringBefore(url, '?');
        String basePath = StringUtils.substringBefore(base, '?');
        String joined = path.isEmpty()
                ? basePath
                : StringUtils.stripEnd(basePath, "/") + "/" + StringUtils.stripStart(path, "/");
        String baseQuery = base.substring(basePath.length());
        String query = url.substring(path.length());
        return joined + baseQuery + (baseQuery.isEmpty() ? query : query.replaceFirst("^\\?", "&"));
    }

    private static boolean isAbsolute(String url) {
        return ABSOLUTE.matcher(url).matches();
    }

    private static String segment(Template segment) {
        String text = segment.fill(Urls::encode);
        if (segment.hasValues() && (text.equals(".") || text.equals(".."))) {
            throw new JobException(
                    "A value makes '%s' a part of the url's path, which would lead elsewhere".formatted(text),
                    "correct the value");
        }
        return text;
    }

    private static String hostPiece(String value) {
        if (!HOST_AND_PORT.matcher(value).matches()) {
            throw new JobException(
                    "A value in the url's host has more than a name and a port",
                    "correct it, or put a / between the host and the reference");
        }
        return value;
    }
}
