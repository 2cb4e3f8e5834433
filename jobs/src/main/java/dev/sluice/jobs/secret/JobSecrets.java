package dev.sluice.jobs.secret;

import dev.sluice.flow.secret.Sort;
import dev.sluice.jobs.type.Connection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt can look up, and what it has looked up. Only that is masked and kept for it. One thread at a time
 * may use this.
 */
public final class JobSecrets {

    private static final String HIDDEN = "hidden.";

    private final Vault used = new Vault(new HashMap<>(), new HashMap<>());
    private final Set<String> hidden;
    private Vault available;

    /** The keys that were asked for, found or not. Null if there is nothing more to be had. */
    private final @Nullable Set<String> fetched;

    private JobSecrets(Vault available, @Nullable Set<String> fetched, Collection<String> hidden) {
        this.available = available;
        this.fetched = fetched;
        this.hidden = new HashSet<>(hidden);
    }

    public static JobSecrets none() {
        return from(Vault.EMPTY, Set.of());
    }

    /** @param earlier what {@link #hidden} gave for earlier jobs of the run, which may have left it in a file */
    public static JobSecrets from(Vault all, Collection<String> earlier) {
        return new JobSecrets(all, null, earlier);
    }

    /** Each look-up throws {@link NotFetchedException} until its answer has been {@linkplain #add added}. */
    public static JobSecrets onDemand(Collection<String> earlier) {
        return new JobSecrets(Vault.EMPTY, new HashSet<>(), earlier);
    }

    /** @param found without those of the names that do not exist */
    public void add(Set<String> secrets, Set<String> connections, Vault found) {
        Set<String> keys = Objects.requireNonNull(fetched);
        secrets.forEach(name -> keys.add(Sort.SECRET.prefix() + name));
        connections.forEach(name -> keys.add(Sort.CONNECTION.prefix() + name));
        available = available.plus(found);
    }

    /** The value of a key such as {@code secret.TOKEN}; null for any other key. */
    public @Nullable String property(String key) {
        if (!key.startsWith(Sort.SECRET.prefix())) {
            return null;
        }
        String name = key.substring(Sort.SECRET.prefix().length());
        requireFetched(Sort.SECRET, name);
        String value = available.secrets().get(name);
        if (value != null) {
            used.secrets().put(name, value);
            hidden.add(value);
        }
        return value;
    }

    public Optional<Connection> connection(String name) {
        requireFetched(Sort.CONNECTION, name);
        Connection connection = available.connections().get(name);
        if (connection != null) {
            used.connections().put(name, connection);
            connection.secretKeys().forEach(key -> hidden.add(connection.get(key, "")));
        }
        return Optional.ofNullable(connection);
    }

    /** Splitting a line into these arguments may have taken a secret apart at its spaces and quotes. Its pieces are hidden too. */
    public void hidePiecesIn(List<String> command) {
        for (String secret : List.copyOf(hidden)) {
            List<String> pieces = piecesOf(secret);
            if (command.stream().noneMatch(argument -> argument.contains(secret.strip()))
                    && String.join(" ", piecesOf(String.join(" ", command))).contains(String.join(" ", pieces))) {
                pieces.stream()
                        .filter(piece -> piece.length() >= Forms.SHORTEST_PIECE)
                        .forEach(hidden::add);
            }
        }
    }

    private static List<String> piecesOf(String text) {
        return List.of(StringUtils.split(StringUtils.replaceChars(text, "'\"", "")));
    }

    /** The values that must not be shown. */
    public Set<String> hidden() {
        return Set.copyOf(hidden);
    }

    /** Keeps what was used for a runner that adopts the attempt, in a file for this OS user alone. None if nothing was. */
    public void save(Path file) throws IOException {
        if (hidden.isEmpty() && used.connections().isEmpty()) {
            return;
        }
        var keys = new Properties();
        keys.putAll(used.toKeys());
        hidden.forEach(value -> keys.put(HIDDEN + keys.size(), value));
        var content = new ByteArrayOutputStream();
        keys.store(content, null);
        // After a power cut the log must not be there without this.
        Path draft = Files.createTempFile(file.getParent(), "draft", null);
        Files.move(
                Files.write(draft, content.toByteArray(), StandardOpenOption.WRITE, StandardOpenOption.SYNC),
                file,
                StandardCopyOption.ATOMIC_MOVE);
    }

    /** What was {@linkplain #save saved}, if anything. */
    public static JobSecrets read(Path file) throws IOException {
        if (Files.notExists(file)) {
            return none();
        }
        var stored = new Properties();
        try (InputStream content = Files.newInputStream(file)) {
            stored.load(content);
        }
        var keys = new HashMap<String, String>();
        var hidden = new HashSet<String>();
        for (String key : stored.stringPropertyNames()) {
            if (key.startsWith(HIDDEN)) {
                hidden.add(stored.getProperty(key));
            } else {
                keys.put(key, stored.getProperty(key));
            }
        }
        return from(Vault.fromKeys(keys), hidden);
    }

    private void requireFetched(Sort sort, String name) {
        if (fetched != null && sort.allows(name) && !fetched.contains(sort.prefix() + name)) {
            throw new NotFetchedException(sort, name);
        }
    }
}
