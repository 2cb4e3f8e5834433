package dev.sluice.systemtests.manual;

import dev.sluice.platform.client.Service;
import dev.sluice.systemtests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.FileSystemResource;

/** The settings that the sources read. */
final class Settings {
    private static final String NAME = "(sluice\\.[a-z][a-z.-]*[a-z])";

    /** Each finds a name and, where the code has it in the same place, the default. */
    private static final List<Pattern> READS = List.of(
            Pattern.compile("\"\\$\\{" + NAME + "(?::([^#}]+))?"),
            Pattern.compile("(?:getProperty\\(|\\.bind\\(|ConditionalOnProperty\\(|SETTING = |\\(settings, )\\s*\""
                    + NAME + "\"()"),
            Pattern.compile("(?s)String (?=\\w+ = \"" + NAME + "\"())(\\w+)(?=.*(?:getProperty\\(|\\{\" \\+ )\\3\\b)"));

    private static final Pattern BOUND =
            Pattern.compile("(?s)(?:@ConfigurationProperties|bindOrCreate)\\(\"" + NAME + "\"(?:, |.*?record )(\\w+)");

    private final SortedMap<String, SortedSet<String>> defaults = new TreeMap<>();

    /** By name, its defaults: several if the services differ, and none if it is unset or worked out. */
    static SortedMap<String, SortedSet<String>> inSources() throws Exception {
        var settings = new Settings();
        for (Path file : sources()) {
            if (file.toString().endsWith(".yml")) {
                settings.readYaml(file);
            } else if (file.toString().endsWith(".java")) {
                settings.readJava(file);
            }
        }
        Stream.of(Service.values()).forEach(service -> settings.add(service.setting(), ""));
        return settings.defaults;
    }

    private static List<Path> sources() throws IOException {
        var found = Stream.<Path>builder();
        try (var modules = Files.newDirectoryStream(Program.CHECKOUT, it -> Files.exists(it.resolve("src/main")))) {
            for (Path module : modules) {
                try (Stream<Path> files = Files.walk(module.resolve("src/main"))) {
                    files.forEach(found);
                }
            }
        }
        return found.build().toList();
    }

    private void readYaml(Path file) {
        var yaml = new YamlPropertiesFactoryBean();
        yaml.setResources(new FileSystemResource(file));
        yaml.getObject().forEach((name, value) -> {
            if (name.toString().matches(NAME)) {
                add(name.toString(), value.toString().contains("${") ? "" : value.toString());
            }
        });
    }

    private void readJava(Path file) throws Exception {
        String code = Files.readString(file);
        READS.forEach(read -> read.matcher(code)
                .results()
                .forEach(it -> add(it.group(1), Objects.requireNonNullElse(it.group(2), ""))));
        var bound = BOUND.matcher(code);
        if (bound.find()) {
            String name = file.resolveSibling(bound.group(2)).toString().replaceFirst(".*/src/main/java/", "");
            readRecord(bound.group(1), Class.forName(name.replace('/', '.')));
        }
    }

    private void readRecord(String prefix, Class<?> record) {
        for (var parameter : record.getDeclaredConstructors()[0].getParameters()) {
            DefaultValue given = parameter.getAnnotation(DefaultValue.class);
            String key = parameter.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
            add(
                    prefix + "." + key + (parameter.getType() == Map.class ? ".*" : ""),
                    given == null ? "" : String.join(",", given.value()));
        }
    }

    private void add(String name, String value) {
        SortedSet<String> values = defaults.computeIfAbsent(name, unknown -> new TreeSet<>());
        if (!value.isEmpty()) {
            values.add(value);
        }
    }
}
