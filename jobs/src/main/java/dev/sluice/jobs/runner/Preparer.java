package dev.sluice.jobs.runner;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.properties.Property;
import dev.sluice.flow.properties.StorableText;
import dev.sluice.jobs.account.Account;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.JobFiles;
import dev.sluice.jobs.type.JobType;
import dev.sluice.jobs.type.JobTypes;
import dev.sluice.jobs.type.Launch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out what an attempt is to run, and writes the files that its wrapper and its commands read. */
final class Preparer {
    private static final String ENV = "env.";
    private static final Pattern WHOLE_NUMBER = Pattern.compile("([+-]?\\d{1,18})?");
    private static final Pattern DECIMAL = Pattern.compile("([+-]?\\d{1,18}(\\.\\d{1,18})?)?");
    private static final Set<String> RUN_KEYS = Set.of(
            "run.id",
            "run.label",
            "run.date",
            "run.time",
            "run.zone",
            "run.clock",
            "run.due",
            "run.interval.start",
            "run.interval.end");

    private final JobTypes types;
    private final ServerLayers serverLayers;
    private final RunnerSettings settings;
    private final SpareFiles spares;
    private final String folderId;

    Preparer(RunnerSettings settings, JobTypes types, SpareFiles spares) throws IOException {
        this.spares = spares;
        this.types = types;
        serverLayers = new ServerLayers(settings.config(), types.names());
        this.settings = settings;
        Path idFile = settings.folder().resolve("id");
        if (!Files.exists(idFile) || Files.size(idFile) == 0) {
            Files.writeString(idFile, UUID.randomUUID().toString());
        }
        // The inode tells a copy of the folder from its original.
        folderId = Files.readString(idFile) + "." + Files.getAttribute(idFile, "unix:ino");
    }

    SortedSet<String> typeNames() {
        return types.names();
    }

    Map<String, String> findClients() {
        return InstalledClients.find(types, serverLayers, settings.folder());
    }

    /** The value of {@link ProcessTree#MARKER} for a task. */
    String marker(long task) {
        return folderId + "." + task;
    }

    JobProperties properties(JobSpec job, Path runDirectory, AttemptFiles files, JobSecrets secrets) {
        return BuiltIns.over(
                serverLayers.of(job.type().strip()), job, runDirectory, files, settings.valueLength(), secrets);
    }

    /** The properties as they are shown and stored. */
    static List<Property> snapshot(JobProperties properties) {
        return properties.all().stream()
                .map(it -> new Property(
                        StorableText.of(it.key()), StorableText.of(it.value()), StorableText.of(it.source())))
                .toList();
    }

    /** Leaves everything ready for a wrapper, unless it turns out that there is no program to run. */
    Setup prepare(
            JobSpec spec,
            JobProperties properties,
            List<Property> snapshot,
            AttemptFiles files,
            JobSecrets secrets,
            @Nullable Account account)
            throws IOException {
        JobType type = types.named(spec.type().strip());
        requireNumber(properties, "retries");
        requireNumber(properties, "retry.backoff");
        requireNumber(properties, "retry.backoff.max");
        requireNumber(properties, "retry.backoff.factor", DECIMAL, "a number");
        Map<String, String> variables = variables(spec.name(), ownVariables(type, properties), snapshot, files);
        JobContext job = context(spec.name(), properties, variables, files, secrets, account);
        // What another user can reach is for its own shell to find out.
        if (account == null && !Files.isDirectory(job.workingDirectory())) {
            throw new JobException(
                    "The working directory %s does not exist".formatted(properties.get(BuiltIns.WORKING_DIR)),
                    "set working.dir to a folder of the project, or to one that is made before this job starts");
        }
        Launch launch = type.prepare(job);
        launch.commands().forEach(secrets::hidePiecesIn);
        variables.putAll(launch.environment());
        job = launch.environment().isEmpty()
                ? job
                : context(spec.name(), properties, variables, files, secrets, account);
        var script = new Script(job, variables, account);
        String calls = account == null
                ? script.forLauncher(launch.commands())
                : GuestScript.forLauncher(script, launch.commands(), account, files, settings.outputBytes());
        List<String> programs =
                launch.commands().stream().map(command -> command.get(0)).toList();

        secrets.save(files.secrets());
        if (Boolean.parseBoolean(properties.get("job.dump.properties", "").strip())) {
            Files.writeString(files.log(), dump(snapshot), CREATE, APPEND);
        }
        var setup = new Setup(
                StorableText.of(spec.name()),
                type.name(),
                FileNames.toText(job.workingDirectory()),
                Machine.boot(),
                Verdicts.now(),
                settings.logBytes(),
                programs,
                snapshot);
        if (!programs.isEmpty()) {
            script.requireProgram(programs.get(0));
            if (account == null) {
                spares.write(files.properties(), propertiesFile(snapshot));
            } else {
                AttemptFiles.write(files.properties(), propertiesFile(snapshot));
            }
            Files.write(files.jobOutputs(), new byte[0], CREATE, APPEND);
            spares.write(files.job(), setup.after(calls));
        }
        return setup;
    }

    /** An attempt that was prepared earlier, perhaps by another runner. */
    JobContext restore(Setup setup, AttemptFiles files, JobSecrets secrets, @Nullable Account account) {
        JobProperties properties = restoreProperties(setup, secrets);
        return context(
                setup.name(),
                properties,
                variables(setup.name(), properties.withPrefix(ENV), setup.properties(), files),
                files,
                secrets,
                account);
    }

    /** Empty if a plug-in has been removed since the attempt began. */
    Optional<JobType> typeOf(Setup setup) {
        return types.names().contains(setup.type()) ? Optional.of(types.named(setup.type())) : Optional.empty();
    }

    /** What the attempt's type wants run after a kill, if anything. */
    @Nullable
    String afterKillScript(Setup setup, AttemptFiles files, JobSecrets secrets, @Nullable Account account)
            throws IOException {
        JobContext job = restore(setup, files, secrets, account);
        // A job that was killed as it started may have no log yet.
        Files.write(files.log(), new byte[0], CREATE, APPEND);
        List<List<String>> commands = types.named(setup.type()).afterKill(job, files.log());
        Map<String, String> variables =
                variables(setup.name(), job.properties().withPrefix(ENV), setup.properties(), files);
        return commands.isEmpty() ? null : new Script(job, variables, account).standalone(commands);
    }

    private static JobProperties restoreProperties(Setup setup, JobSecrets secrets) {
        Map<String, String> values =
                setup.properties().stream().collect(toMap(Property::key, Property::value, (one, other) -> one));
        return JobProperties.of(
                List.of(Layer.ofData("attempt", values)), JobProperties.DEFAULT_MAX_VALUE_LENGTH, secrets::property);
    }

    private static JobContext context(
            String name,
            JobProperties properties,
            Map<String, String> variables,
            AttemptFiles files,
            JobSecrets secrets,
            @Nullable Account account) {
        var environment = new HashMap<>(Machine.INHERITED_ENVIRONMENT);
        environment.putAll(variables);
        Path workingDirectory = FileNames.toPath(properties.require(BuiltIns.WORKING_DIR));
        return new JobContext(
                name,
                properties,
                workingDirectory,
                environment,
                files.scratch(),
                secrets::connection,
                account == null ? JobFiles.OWN : account);
    }

    private static Map<String, String> ownVariables(JobType type, JobProperties properties) {
        return type.keepsDataApart(properties)
                ? properties.settings().evaluatedWithPrefix(ENV)
                : properties.withPrefix(ENV);
    }

    private Map<String, String> variables(
            String name, Map<String, String> own, List<Property> snapshot, AttemptFiles files) {
        var variables = new HashMap<String, String>();
        // From the snapshot, because a project's own key of such a name may be broken and yet unused.
        for (Property property : snapshot) {
            if (RUN_KEYS.contains(property.key())) {
                variables.put(
                        "SLUICE_" + property.key().toUpperCase(Locale.ROOT).replace('.', '_'), property.value());
            }
        }
        variables.putAll(own);
        variables.put(ProcessTree.MARKER, marker(files.task()));
        variables.put("JOB_NAME", name);
        variables.put("JOB_PROP_FILE", FileNames.toText(files.properties()));
        variables.put("JOB_OUTPUT_PROP_FILE", FileNames.toText(files.jobOutputs()));
        return variables;
    }

    private static void requireNumber(JobProperties properties, String key) {
        requireNumber(properties, key, WHOLE_NUMBER, "a whole number");
    }

    private static void requireNumber(JobProperties properties, String key, Pattern form, String kind) {
        String value = properties.get(key, "").strip();
        if (!form.matcher(value).matches()) {
            throw new JobException(
                    "'%s' is '%s', which is not %s".formatted(key, value, kind), "write it in digits alone");
        }
    }

    private static byte[] propertiesFile(List<Property> snapshot) throws IOException {
        var properties = new Properties(snapshot.size());
        snapshot.forEach(property -> properties.setProperty(property.key(), property.value()));
        var content = new ByteArrayOutputStream();
        properties.store(content, null);
        return content.toByteArray();
    }

    private static String dump(List<Property> snapshot) {
        return masked(snapshot).stream()
                .map(it -> "[sluice] " + it.key() + "=" + it.value() + "\n")
                .collect(joining());
    }

    /** A key that ends in {@code _X} is Azkaban's mark of a secret. */
    static List<Property> masked(List<Property> snapshot) {
        return snapshot.stream()
                .map(it -> it.key().endsWith("_X") ? new Property(it.key(), "***", it.source()) : it)
                .toList();
    }
}
