package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Advert;
import dev.sluice.flow.admission.CapacityNames;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.platform.launch.SettingException;
import java.util.List;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** What this executor tells the scheduler that it can take. It is worked out once, at start. */
@Configuration(proxyBeanMethods = false)
class AdvertConfiguration {

    @Bean
    Advert advert(AttemptRunner runner, Environment settings) {
        // Unlike @Value, this reads a YAML list as well as a comma list.
        List<String> queues = Binder.get(settings)
                .bind("sluice.executor.queues", Bindable.listOf(String.class))
                .orElse(List.of());
        if (queues.isEmpty() || !queues.stream().allMatch(CapacityNames::isValid)) {
            throw new SettingException(
                    "sluice.executor.queues is '%s'.".formatted(String.join(",", queues)),
                    "List the queues to serve, such as default,etl. A name has %s.".formatted(CapacityNames.RULE));
        }
        return new Advert(
                queues.stream()
                        .map(CapacityNames::canonical)
                        .distinct()
                        .sorted()
                        .toList(),
                List.copyOf(runner.typeNames()),
                runner.findClients());
    }
}
