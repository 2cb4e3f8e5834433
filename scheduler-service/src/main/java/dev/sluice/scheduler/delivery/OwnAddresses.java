package dev.sluice.scheduler.delivery;

import dev.sluice.platform.client.Service;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Where Sluice's own parts listen on a port, as far as this scheduler knows them. Names are looked up at each call. */
@Component
final class OwnAddresses implements IntFunction<List<InetSocketAddress>> {

    private static final String SETTING = "sluice.scheduler.closed-addresses";
    private static final List<String> LISTS = Stream.concat(
                    Arrays.stream(Service.values()).map(Service::setting),
                    Stream.of(
                            "sluice.scheduler.url", SETTING, "spring.datasource.url", "spring.kafka.bootstrap-servers"))
            .toList();

    /** A URL, or {@code host:port}. */
    private static final Pattern PLACE = Pattern.compile("(?:([\\w:]+)://)?(\\[[^]]+]|[\\w.-]+)(?::(\\d{1,5}))?");

    private final Environment settings;
    private final JdbcClient jdbc;

    OwnAddresses(Environment settings, JdbcClient jdbc) {
        this.settings = settings;
        this.jdbc = jdbc;
    }

    @Override
    public List<InetSocketAddress> apply(int port) {
        Stream<String> listed = LISTS.stream()
                .flatMap(setting -> Stream.of(settings.getProperty(setting, "").split(",")));
        Stream<String> here = Stream.of("local.server.port", "local.management.port")
                .map(setting -> "localhost:" + settings.getProperty(setting, "0"));
        Stream<String> others = jdbc
                .sql("select host || ':' || port from executor union select url from leader")
                .query(String.class)
                .list()
                .stream();
        return Stream.of(listed, here, others)
                .flatMap(places -> places)
                .map(place -> PLACE.matcher(place.strip()))
                .filter(place -> place.lookingAt() && portOf(place) == port)
                .flatMap(place -> addressesOf(place.group(2)))
                .map(address -> new InetSocketAddress(address, port))
                .toList();
    }

    static boolean isThisMachine(InetAddress address) {
        try {
            return address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException cannotTell) {
            return true;
        }
    }

    /** None if the name is unknown, and then nothing can be reached by it. */
    static Stream<InetAddress> addressesOf(String host) {
        try {
            return Stream.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            return Stream.empty();
        }
    }

    private static int portOf(Matcher place) {
        if (place.group(3) != null) {
            return Integer.parseInt(place.group(3));
        }
        return switch (Objects.toString(place.group(1), "")) {
            case "https" -> 443;
            case "http" -> 80;
            // The database's URL is the only other that may leave out its port.
            default -> 5432;
        };
    }
}
