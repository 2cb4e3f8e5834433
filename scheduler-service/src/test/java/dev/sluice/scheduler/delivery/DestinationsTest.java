package dev.sluice.scheduler.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The decision alone. Every address is a literal, so nothing is looked up, and nothing is connected to. */
class DestinationsTest {

    private static final List<InetSocketAddress> OWN = List.of(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 8083), new InetSocketAddress("10.0.0.5", 5432));

    private static Optional<String> obstacle(String address, int port) {
        return Destinations.obstacle(new InetSocketAddress(address, port), OWN, DestinationsTest::isThisMachine);
    }

    private static boolean isThisMachine(InetAddress address) {
        return address.isLoopbackAddress()
                || address.isAnyLocalAddress()
                || address.getHostAddress().equals("10.0.0.1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.169.254",
                "169.254.0.1",
                "2852039166",
                "::ffff:169.254.169.254",
                "::ffff:a9fe:a9fe",
                "::169.254.169.254",
                "64:ff9b::a9fe:a9fe",
                "fe80::1",
                "febf::1",
                "fd00:ec2::254",
                "100.100.100.200"
            })
    void linkLocalAndMetadataAddressesAreClosed(String address) {
        assertThat(obstacle(address, 80)).get().asString().contains("link-local");
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1,8083",
        "127.8.9.1,8083",
        "::1,8083",
        "0.0.0.0,8083",
        "::,8083",
        "10.0.0.1,8083",
        "10.0.0.5,5432"
    })
    void ownServicesAreClosedOnEveryAddressOfTheirMachine(String address, int port) {
        assertThat(obstacle(address, port)).get().asString().contains("own services");
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1,9000",
        "::1,9000",
        "127.0.0.1,5432",
        "10.0.0.5,8083",
        "192.168.1.2,80",
        "169.255.0.1,80",
        "a9fe::1,80"
    })
    void allElseIsOpen(String address, int port) {
        assertThat(obstacle(address, port)).isEmpty();
    }
}
