package dev.sluice.scheduler.delivery;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides where a call that is made for a user may go. It sees addresses only, so no spelling makes a difference. */
final class Destinations {

    private static final int IPV4_BYTES = 4;

    /** Where clouds hand out the machine's credentials outside the link-local ranges: 100.100.100.200, fd00:ec2::254. */
    private static final List<String> METADATA = List.of("646464c8", "fd000ec2000000000000000000000254");

    /** IPv6 addresses that stand for the IPv4 address at their end: compatible, mapped, and NAT64. */
    private static final List<String> AROUND_IPV4 =
            List.of("000000000000000000000000", "00000000000000000000ffff", "0064ff9b0000000000000000");

    private Destinations() {}

    /**
     * Why it may not be called, if so.
     *
     * @param own the addresses on which Sluice's own parts listen
     * @param isThisMachine a part that listens here may answer on any such address
     */
    static Optional<String> obstacle(
            InetSocketAddress target, List<InetSocketAddress> own, Predicate<InetAddress> isThisMachine) {
        InetAddress address = target.getAddress();
        if (address.isLinkLocalAddress() || isClosedRange(address.getAddress())) {
            return Optional.of("its host is a link-local or cloud metadata address, which Sluice does not call");
        }
        Stream<InetAddress> onThatPort =
                own.stream().filter(part -> part.getPort() == target.getPort()).map(InetSocketAddress::getAddress);
        return onThatPort.anyMatch(
                        part -> part.equals(address) || (isThisMachine.test(part) && isThisMachine.test(address)))
                ? Optional.of("its host and port are those of one of Sluice's own services, which it does not call")
                : Optional.empty();
    }

    private static boolean isClosedRange(byte[] address) {
        String hex = HexFormat.of().formatHex(address);
        if (address.length > IPV4_BYTES && AROUND_IPV4.stream().anyMatch(hex::startsWith)) {
            return isClosedRange(Arrays.copyOfRange(address, address.length - IPV4_BYTES, address.length));
        }
        return METADATA.contains(hex) || (address.length == IPV4_BYTES && hex.startsWith("a9fe"));
    }
}
