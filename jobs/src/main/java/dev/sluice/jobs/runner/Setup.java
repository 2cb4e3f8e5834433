package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.properties.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt was set up: all that a runner needs to see it through after a restart. It is stored as a comment at the
 * end of the launcher's script, which saves a file. No text in it holds a NUL.
 *
 * @param boot the {@link Machine#boot() boot} that its process ids belong to
 * @param programs the first word of each command
 */
record Setup(
        String name,
        String type,
        String workingDirectory,
        String boot,
        Instant at,
        long logBytes,
        List<String> programs,
        List<Property> properties) {

    private static final String OPENING = "\n# setup ";
    private static final String CLOSING = " .\n";
    private static final int FIXED_FIELDS = 7;

    /** For an attempt that never got as far as a command. */
    static Setup withoutCommands(long logBytes, List<Property> properties) {
        return new Setup("", "", "", Machine.boot(), Verdicts.now(), logBytes, List.of(), properties);
    }

    /** The content of its file. */
    byte[] after(String script) {
        var fields = new ArrayList<>(List.of(name, type, workingDirectory, boot));
        fields.addAll(
                List.of(Long.toString(at.toEpochMilli()), Long.toString(logBytes), Integer.toString(programs.size())));
        fields.addAll(programs);
        for (Property property : properties) {
            fields.addAll(List.of(property.key(), property.value(), property.source()));
        }
        String encoded =
                Base64.getEncoder().encodeToString(String.join("\0", fields).getBytes(UTF_8));
        return (script + OPENING + encoded + CLOSING).getBytes(UTF_8);
    }

    /** Null if the file is missing, or was not written to its end. */
    static @Nullable Setup read(Path file) throws IOException {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            return null;
        }
        int opening = text.lastIndexOf(OPENING);
        if (opening < 0 || !text.endsWith(CLOSING)) {
            return null;
        }
        String encoded = text.substring(opening + OPENING.length(), text.length() - CLOSING.length());
        List<String> fields = Arrays.asList(new String(Base64.getDecoder().decode(encoded), UTF_8).split("\0", -1));
        int firstProperty = FIXED_FIELDS + Integer.parseInt(fields.get(6));
        var properties = new ArrayList<Property>();
        for (int i = firstProperty; i < fields.size(); i += 3) {
            properties.add(new Property(fields.get(i), fields.get(i + 1), fields.get(i + 2)));
        }
        return new Setup(
                fields.get(0),
                fields.get(1),
                fields.get(2),
                fields.get(3),
                Instant.ofEpochMilli(Long.parseLong(fields.get(4))),
                Long.parseLong(fields.get(5)),
                fields.subList(FIXED_FIELDS, firstProperty),
                properties);
    }
}
