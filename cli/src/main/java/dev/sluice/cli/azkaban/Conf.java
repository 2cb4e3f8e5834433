package dev.sluice.cli.azkaban;

import dev.sluice.cli.terminal.Misuse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PropertyResourceBundle;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;

/** Azkaban's {@code conf} folders, such as a web server's and an executor's. A later one wins. */
public final class Conf {
    private final List<Path> folders = new ArrayList<>();
    private final Map<String, String> settings = new HashMap<>();

    /** @param given each a {@code conf} folder, or the folder that it is in */
    public Conf(List<Path> given) {
        for (Path each : given) {
            Path folder = Stream.of(each, each.resolve("conf"))
                    .filter(it -> Files.isRegularFile(it.resolve("azkaban.properties")))
                    .findFirst()
                    .orElseThrow(() -> new Misuse("There is no azkaban.properties in '%s'.".formatted(each)));
            folders.add(0, folder.toAbsolutePath().normalize());
            settings.putAll(read(folder.resolve("azkaban.private.properties")));
            settings.putAll(read(folder.resolve("azkaban.properties")));
        }
    }

    public boolean isGiven() {
        return !folders.isEmpty();
    }

    public Optional<String> setting(String key) {
        return Optional.ofNullable(settings.get(key)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** The file or folder that a setting names. One that is named and is not there is warned about. */
    public Optional<Path> place(String key, Consumer<String> warnings) {
        Optional<Path> found = setting(key).flatMap(this::find);
        if (found.isEmpty() && setting(key).isPresent()) {
            warnings.accept("%s names '%s', which is not there. Copy it into the conf folder."
                    .formatted(key, settings.get(key)));
        }
        return found;
    }

    /** Azkaban starts in the folder above {@code conf}. In a copy from another machine, it may be inside. */
    public Optional<Path> find(String path) {
        Path named = Path.of(path);
        return folders.stream()
                .flatMap(folder ->
                        Stream.of(folder.resolveSibling(named), folder.resolve(String.valueOf(named.getFileName()))))
                .filter(Files::exists)
                .findFirst();
    }

    /** Empty if there is no such file. */
    public static SortedMap<String, String> read(Path file) {
        var values = new TreeMap<String, String>();
        if (Files.exists(file)) {
            try (InputStream content = BOMInputStream.builder().setPath(file).get()) {
                var bundle = new PropertyResourceBundle(content);
                bundle.keySet().forEach(key -> values.put(key, bundle.getString(key)));
            } catch (IOException e) {
                throw new UncheckedIOException("%s cannot be read (%s).".formatted(file, e), e);
            } catch (IllegalArgumentException e) {
                throw new AzkabanException("%s has a broken \\u escape. Write a backslash as \\\\.".formatted(file), e);
            }
        }
        return values;
    }
}
