package dev.sluice.log.store;

import dev.sluice.flow.properties.Property;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Deflates chunks, and an attempt's properties: those outweigh a short log many times, and may hold any character. */
@Component
class Packing {
    private static final int BUFFER = 8 << 10;

    /** Making one takes longer than using it. */
    private static final ThreadLocal<Deflater> DEFLATER =
            ThreadLocal.withInitial(() -> new Deflater(Deflater.BEST_SPEED));

    private final JsonMapper json;

    Packing(JsonMapper json) {
        this.json = json;
    }

    byte @Nullable [] pack(@Nullable List<Property> properties) {
        return properties == null ? null : deflate(json.writeValueAsBytes(properties));
    }

    List<Property> unpack(byte[] packed) {
        return List.of(json.readValue(new InflaterInputStream(new ByteArrayInputStream(packed)), Property[].class));
    }

    byte[] deflate(byte[] plain) {
        var packed = new ByteArrayOutputStream();
        Deflater deflater = DEFLATER.get();
        deflater.reset();
        try (var out = new DeflaterOutputStream(packed, deflater, Math.min(BUFFER, plain.length))) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** The first bytes of what was deflated. */
    static byte[] inflate(byte[] packed, int length) {
        var plain = new byte[length];
        var inflater = new Inflater();
        try {
            inflater.setInput(packed);
            if (inflater.inflate(plain) < length) {
                throw new DataFormatException("it ends early");
            }
        } catch (DataFormatException e) {
            throw new IllegalStateException("A stored piece of a log is damaged", e);
        } finally {
            inflater.end();
        }
        return plain;
    }
}
