package dev.sluice.standalone.installation;

import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;

/** Where the gateway listens. */
public record PublicAddress(InetAddress host, int port) {
    /** Refuses an address that cannot be listened on, before anything slow has started. Port 0 means any. */
    public static PublicAddress available(String host, int port) {
        try (var probe =
                new ServerSocket(port == 0 ? Loopback.freePort() : port, 1, InetAddress.getAllByName(host)[0])) {
            return new PublicAddress(probe.getInetAddress(), probe.getLocalPort());
        } catch (UnknownHostException e) {
            throw new StartupException(
                    "There is no host '%s'. Give --host an address of this machine.".formatted(host), e);
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot listen on port %s of %s: %s. Stop what is using that port, or choose another with --port."
                            .formatted(port, host, e.getMessage()),
                    e);
        }
    }

    /** As seen from this machine. */
    String url(boolean secure) {
        String address = host.getHostAddress();
        if (host.isAnyLocalAddress()) {
            address = Loopback.HOST;
        } else if (host instanceof Inet6Address) {
            address = "[" + address + "]";
        }
        return (secure ? "https://" : "http://") + address + ":" + port;
    }
}
