package dev.sluice.cli.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.cli.azkaban.Conf;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/** Writes Azkaban's server-wide and job-type properties as the files that an executor reads. */
final class ExecutorFiles {
    private static final String TYPES = "azkaban.jobtype.plugin.dir";
    private static final String HEAD = "# Imported from Azkaban. Once edited, it is not replaced by another import. ";

    /** Jobs can read all that is written, so of the private files only what their JVMs are started with is. */
    private static final Set<String> FOR_THE_JVM =
            Set.of("jobtype.classpath", "jobtype.global.classpath", "jobtype.jvm.args", "jobtype.global.jvm.args");

    private final Path folder;
    private final Move move;
    private final Findings findings;
    private final Set<String> keys = new HashSet<>();
    private boolean wrote;

    ExecutorFiles(Path folder, Move move, Findings findings) {
        this.folder = folder.toAbsolutePath();
        this.move = move;
        this.findings = findings;
    }

    void run(Conf conf) {
        try {
            Path global = conf.place("executor.global.properties", this::warn).orElse(null);
            if (global != null) {
                write("global.properties", Conf.read(global));
            }
            Path types = conf.place(TYPES, this::warn)
                    .or(() -> conf.find("plugins/jobtypes"))
                    .orElse(null);
            if (types != null) {
                jobTypes(types.toAbsolutePath());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("They cannot be written to %s (%s).".formatted(folder, e), e);
        }
        if (wrote) {
            findings.note(
                    "The properties go to %s. Each executor reads them from its config folder, at start.", folder);
        }
    }

    /** Those of all the files. */
    Set<String> keys() {
        return keys;
    }

    private void jobTypes(Path types) throws IOException {
        write("jobtypes/common.properties", Conf.read(types.resolve("common.properties")));
        Map<String, String> shared = Conf.read(types.resolve("commonprivate.properties"));
        if (Boolean.parseBoolean(shared.getOrDefault("execute.as.user", "true").strip())) {
            warn(
                    "Azkaban runs jobs as their submitters' OS users. In Sluice only a job that sets user.to.proxy switches.");
        }
        List<Path> folders;
        try (Stream<Path> entries = Files.list(types)) {
            folders = entries.filter(Files::isDirectory).sorted().toList();
        }
        for (Path type : folders) {
            jobType(type, shared);
        }
    }

    private void jobType(Path type, Map<String, String> shared) throws IOException {
        Map<String, String> own = Conf.read(type.resolve("private.properties"));
        var hidden = new TreeMap<>(shared);
        hidden.putAll(own);
        hidden.put("plugin.dir", type.toString());
        Map<String, String> values = Conf.read(type.resolve("plugin.properties"));
        if (values.values().stream().anyMatch(value -> value.contains("${plugin.dir}"))) {
            values.putIfAbsent("plugin.dir", type.toString());
        }
        var references = new StringSubstitutor(hidden);
        FOR_THE_JVM.stream()
                .filter(hidden::containsKey)
                .forEach(key -> values.put(key, references.replace(hidden.get(key))));
        write("jobtypes/%s/plugin.properties".formatted(type.getFileName()), values);

        List<String> left = own.keySet().stream()
                .filter(key -> !FOR_THE_JVM.contains(key) && !key.equals("jobtype.class"))
                .toList();
        if (!left.isEmpty()) {
            warn("The private keys of job type '%s' are left out: %s."
                    .formatted(type.getFileName(), String.join(", ", left)));
        }
    }

    private void write(String name, Map<String, String> values) throws IOException {
        keys.addAll(values.keySet());
        Path file = folder.resolve(name);
        if (Conf.read(file).equals(values)) {
            return;
        }
        if (Files.exists(file) && !isAsImported(file) && !move.overwrite()) {
            warn("%s differs from Azkaban's. It has been edited here, and stays unless you give --overwrite."
                    .formatted(file));
            return;
        }
        findings.changed("properties file", 1);
        wrote = true;
        if (!move.dryRun()) {
            String body = text(values);
            // Whole or not at all, and for its owner alone, since it may hold passwords.
            Path whole = Files.createTempFile(Files.createDirectories(file.getParent()), "import", ".tmp");
            Files.writeString(whole, HEAD + DigestUtils.sha256Hex(body) + "\n" + body);
            Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static boolean isAsImported(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        return text.startsWith(HEAD + DigestUtils.sha256Hex(StringUtils.substringAfter(text, '\n')));
    }

    private static String text(Map<String, String> values) throws IOException {
        var properties = new Properties();
        properties.putAll(values);
        var text = new StringWriter();
        properties.store(text, null);
        return text.toString()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(joining("\n", "", "\n"));
    }

    private void warn(String words) {
        findings.warn("%s", words);
    }
}
