package dev.sluice.scheduler.delivery;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/** Checks the very addresses that the client goes on to connect to, so a name gains nothing by changing its answer. */
final class GuardedResolver extends SystemDefaultDnsResolver {

    static final class ClosedException extends UnknownHostException {
        ClosedException(String why) {
            super(why);
        }
    }

    private final IntFunction<List<InetSocketAddress>> ownOnPort;

    GuardedResolver(IntFunction<List<InetSocketAddress>> ownOnPort) {
        this.ownOnPort = ownOnPort;
    }

    @Override
    public List<InetSocketAddress> resolve(String host, int port) throws UnknownHostException {
        return check(Stream.of(resolve(host)), port);
    }

    List<InetSocketAddress> check(Stream<InetAddress> addresses, int port) throws ClosedException {
        List<InetSocketAddress> own = ownOnPort.apply(port);
        List<InetSocketAddress> targets =
                addresses.map(address -> new InetSocketAddress(address, port)).toList();
        Optional<String> obstacle = targets.stream()
                .flatMap(target -> Destinations.obstacle(target, own, OwnAddresses::isThisMachine).stream())
                .findFirst();
        if (obstacle.isPresent()) {
            throw new ClosedException(obstacle.get());
        }
        return targets;
    }
}
