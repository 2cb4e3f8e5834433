package dev.sluice.project.content;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.sluice.flow.plan.NodeRules;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Gzipped JSON: a plan shrinks many times over, and may hold any character. */
@Component
public class Packing {
    private final JsonMapper json;

    Packing(JsonMapper json) {
        // Unset rules would be half of a plan's text.
        this.json = json.rebuild()
                .withConfigOverride(
                        NodeRules.class,
                        rules -> rules.setInclude(JsonInclude.Value.construct(Include.NON_DEFAULT, Include.ALWAYS)))
                .build();
    }

    public static void copyJson(byte[] packed, OutputStream out) throws IOException {
        try (InputStream in = open(packed)) {
            in.transferTo(out);
        }
    }

    /** Gzip ends with this number. */
    static long jsonLength(byte[] packed) {
        return Integer.toUnsignedLong(
                ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).getInt(packed.length - Integer.BYTES));
    }

    byte[] pack(Object value) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            json.writeValue(out, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    <T> T unpack(byte[] packed, Class<T> type) {
        try (InputStream in = open(packed)) {
            return json.readValue(in, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(byte[] packed) throws IOException {
        return new GZIPInputStream(new ByteArrayInputStream(packed));
    }
}
