package dev.sluice.jobs.http;

import dev.sluice.connectors.http.Exchange;
import dev.sluice.connectors.http.Request;
import dev.sluice.flow.properties.Settings;
import dev.sluice.flow.template.Template;
import dev.sluice.flow.timetable.Durations;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the keys that an {@code http} job and an {@code http} wait share. */
final class Exchanges {
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private Exchanges() {}

    static Exchange of(JobContext job, String urlKey) {
        Settings settings = job.properties().settings();
        return new Exchange(
                request(job, settings, urlKey),
                statuses(settings.get("expect", "2xx")),
                settings.get("contains", ""),
                pointers(settings),
                settings.get("saveTo", ""),
                Durations.parse(settings.get("request.timeout", "10m")));
    }

    private static Request request(JobContext job, Settings settings, String urlKey) {
        String name = settings.get("connection", "");
        Connection connection = name.isEmpty() ? null : job.connection(name, Http.KIND);
        if (connection == null) {
            settings.requireWritten(urlKey);
        }
        String address = Urls.fill(Template.of(settings, urlKey));
        URI url = connection == null ? Urls.parse(address, "The job's url") : Urls.within(connection, address);
        Map<String, String> headers = Http.headers(url, connection, settings.withPrefix("header."));

        String body = null;
        if (settings.written("body") != null) {
            Template written = Template.of(settings, "body");
            body = Bodies.fill(written, headers.computeIfAbsent("Content-Type", none -> Bodies.typeOf(written)));
        }
        String method = settings.choice("method", body == null ? "GET" : "POST", METHODS);
        return new Request(method, url, headers, body);
    }

    private static Set<Integer> statuses(String written) {
        var statuses = new HashSet<Integer>();
        for (String item : written.toLowerCase(Locale.ROOT).split("[\\s,]+", -1)) {
            if (item.matches("[1-5](\\d\\d|xx)")) {
                IntStream.rangeClosed(
                                Integer.parseInt(item.replace('x', '0')), Integer.parseInt(item.replace('x', '9')))
                        .forEach(statuses::add);
            } else if (!item.isEmpty()) {
                throw new JobException("'expect' cannot be '%s'".formatted(written), "list statuses, as in 2xx, 404");
            }
        }
        return statuses;
    }

    private static Map<String, String> pointers(Settings settings) {
        Map<String, String> pointers = settings.withPrefix("output.");
        pointers.replaceAll((name, pointer) -> pointer.strip());
        pointers.forEach((name, pointer) -> {
            if (!pointer.startsWith("/") && !pointer.equals(Exchange.WHOLE_BODY)) {
                throw new JobException(
                        "'output.%s' cannot be '%s'".formatted(name, pointer),
                        "write a JSON pointer such as /data/0/id, or 'body' for the whole reply");
            }
        });
        return pointers;
    }
}
