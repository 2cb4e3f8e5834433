package dev.sluice.project.version;

import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.jobs.type.JobTypes;
import java.util.HashSet;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.unit.DataSize;

@Configuration(proxyBeanMethods = false)
class LoaderConfiguration {
    @Bean
    Limits limits(Environment settings) {
        Limits defaults = Limits.DEFAULTS;
        return new Limits(
                size(settings, "sluice.limits.archive-size", defaults.packedBytes()),
                size(settings, "sluice.limits.unpacked-size", defaults.unpackedBytes()),
                count(settings, "sluice.limits.archive-entries", defaults.entries()),
                Math.toIntExact(size(settings, "sluice.limits.definition-size", defaults.definitionBytes())),
                count(settings, "sluice.limits.jobs", defaults.jobs()),
                count(settings, "sluice.limits.nesting", defaults.nesting()),
                size(settings, "sluice.limits.job-xms", defaults.initialHeapBytes()),
                size(settings, "sluice.limits.job-xmx", defaults.heapBytes()));
    }

    @Bean
    ProjectLoader projectLoader(Environment settings, Limits limits) {
        var jobTypes = new HashSet<>(JobTypes.builtIn().names());
        Binder.get(settings)
                .bind("sluice.project.plugin-job-types", Bindable.listOf(String.class))
                .ifBound(jobTypes::addAll);
        return new ProjectLoader(jobTypes, limits);
    }

    private static long size(Environment settings, String name, long fallback) {
        return settings.getProperty(name, DataSize.class, DataSize.ofBytes(fallback))
                .toBytes();
    }

    private static int count(Environment settings, String name, int fallback) {
        return settings.getProperty(name, Integer.class, fallback);
    }
}
