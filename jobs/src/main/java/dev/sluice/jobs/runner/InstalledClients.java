package dev.sluice.jobs.runner;

import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobFiles;
import dev.sluice.jobs.type.JobTypes;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Has each job type look for its client, in the same places as for a job that sets nothing itself. */
final class InstalledClients {
    private static final System.Logger LOG = System.getLogger(InstalledClients.class.getName());

    private InstalledClients() {}

    static Map<String, String> find(JobTypes types, ServerLayers settings, Path folder) {
        var clients = new TreeMap<String, String>();
        for (String type : types.names()) {
            var machine = new JobContext(
                    type,
                    JobProperties.of(settings.of(type)),
                    folder,
                    Machine.INHERITED_ENVIRONMENT,
                    folder,
                    connection -> Optional.empty(),
                    JobFiles.OWN);
            try {
                types.named(type).findClient(machine).ifPresent(program -> clients.put(type, program));
            } catch (FixableException missing) {
                LOG.log(System.Logger.Level.DEBUG, "No client for {0}: {1}", type, missing.getMessage());
            }
        }
        return clients;
    }
}
