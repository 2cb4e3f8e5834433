package dev.sluice.cli.run;

import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.secret.Sort;
import dev.sluice.flow.secret.Variables;
import dev.sluice.jobs.secret.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.PropertyResourceBundle;
import org.apache.commons.io.input.BOMInputStream;

/** What a project on a server would have stored, for a run without one. */
public record LocalValues(Layer variables, Vault vault) {

    public static final LocalValues NONE = new LocalValues(Variables.NONE, Vault.fromKeys(Map.of()));

    /** @throws IllegalArgumentException if the file holds something else than the keys that docs/secrets.md lists */
    public static LocalValues read(Path file) throws IOException {
        var variables = new HashMap<String, String>();
        var others = new HashMap<String, String>();
        try (InputStream content = BOMInputStream.builder().setPath(file).get()) {
            var bundle = new PropertyResourceBundle(content);
            for (String key : bundle.keySet()) {
                if (key.startsWith(Sort.VARIABLE.prefix())) {
                    variables.put(key.substring(Sort.VARIABLE.prefix().length()), bundle.getString(key));
                } else {
                    others.put(key, bundle.getString(key));
                }
            }
        }
        return new LocalValues(Variables.layer(variables), Vault.fromKeys(others));
    }
}
