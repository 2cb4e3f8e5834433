package dev.sluice.gateway.token;

import com.nimbusds.jose.jwk.RSAKey;
import dev.sluice.gateway.revision.Revision;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The keys as they are now. */
@Component
class Keys {
    private final KeyStore store;
    private final Revision revision;
    private final Function<Class<?>, Optional<KeyRing>> current;
    private volatile KeyRing latest;

    Keys(KeyStore store, Revision revision) {
        this.store = store;
        this.revision = revision;
        if (store.inUse().isEmpty()) {
            store.addFirst();
        }
        this.latest = new KeyRing(store.inUse());
        this.current = revision.cache(Duration.ofMinutes(1), only -> Optional.of(load()));
    }

    KeyRing ring() {
        return current.apply(KeyRing.class).orElseThrow();
    }

    /** With a key that another gateway has only just made. */
    KeyRing newestRing() {
        revision.catchUp();
        return ring();
    }

    /** Gives the new key's id. */
    String rotate(Duration grace) {
        RSAKey key = KeyStore.generate();
        return revision.change(() -> store.add(key, grace));
    }

    /** Most changes are to something else, and should not cost every user a new signature. */
    private KeyRing load() {
        List<KeyStore.Stored> keys = store.inUse();
        KeyRing known = latest;
        KeyRing ring = keys.equals(known.keys()) ? known : new KeyRing(keys);
        latest = ring;
        return ring;
    }
}
