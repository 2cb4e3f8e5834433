package dev.sluice.connectors.ssh;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Trusts the server's key only if the connection has it, as in {@code known_hosts} or as a SHA256 fingerprint. */
final class KnownKeys implements HostKeyRepository {
    private final List<String> words;
    private Optional<String> refused = Optional.empty();

    KnownKeys(String text) {
        words = List.of(text.split("[\\s,]+", -1));
    }

    /** The fingerprint of a key that was not trusted. */
    Optional<String> refused() {
        return refused;
    }

    /** A server has several keys, and shows the first kind that the client asks for. */
    String preferredAmong(String algorithms) {
        return Arrays.stream(algorithms.split(",", -1))
                .sorted(Comparator.comparing(name -> !words.contains(name.replaceFirst("rsa-sha2-\\d+", "ssh-rsa"))))
                .collect(Collectors.joining(","));
    }

    @Override
    public int check(String host, byte[] key) {
        String fingerprint = fingerprintOf(key);
        if (words.contains(fingerprint) || words.contains(Base64.getEncoder().encodeToString(key))) {
            return OK;
        }
        refused = Optional.of(fingerprint);
        return NOT_INCLUDED;
    }

    private static String fingerprintOf(byte[] key) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(key);
            return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}

    @Override
    public String getKnownHostsRepositoryID() {
        return "hostKey";
    }

    @Override
    public HostKey[] getHostKey() {
        return new HostKey[0];
    }

    @Override
    public HostKey[] getHostKey(String host, String type) {
        return getHostKey();
    }
}
