package dev.sluice.standalone.installation;

import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;

/** Where the gateway listens. */
public record PublicAddress(InetAddress host, int port) {
    /** Refuses an address that cannot be listened on, before anything slow has started. Port 0 means any. */
    public static PublicAddress available(String host, int port) {
        // It never listens, so that a client which is waiting for the server is not let in and then cut off.
        try (var probe = new Socket()) {
            InetAddress address = InetAddress.getAllByName(host)[0];
            probe.setReuseAddress(true);
            probe.bind(new InetSocketAddress(address, port == 0 ? Loopback.freePort() : port));
            return new PublicAddress(address, probe.getLocalPort());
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
