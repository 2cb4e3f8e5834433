package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Projects packed in memory. */
final class Zips {
    private Zips() {}

    /** @param flows their YAML, by name */
    static byte[] ofFlows(Map<String, String> flows) {
        return of(flows.entrySet().stream().collect(toMap(flow -> flow.getKey() + ".flow", Map.Entry::getValue)));
    }

    /** @param files their text, by path */
    static byte[] of(Map<String, String> files) {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (var file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
