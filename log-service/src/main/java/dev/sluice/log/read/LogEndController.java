package dev.sluice.log.read;

import dev.sluice.contracts.log.LogRange;
import dev.sluice.log.store.LogState;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.trust.CalledBy;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Gives the scheduler the end of a log, to quote in an alert. */
@RestController
class LogEndController {
    private static final int LENGTH = 4096;

    private final LogReader reader;

    LogEndController(LogReader reader) {
        this.reader = reader;
    }

    /** @param size of the whole log, if its executor has said so; the last bytes may still be on their way */
    @GetMapping("/internal/v1/tasks/{task}/log-end")
    @CalledBy(Service.SCHEDULER)
    LogRange readEnd(@PathVariable long task, @RequestParam @Nullable Long size) {
        var ended = new Attempt(0, task, true, null, size);
        LogState log = reader.awaitBytes(ended, Long.MAX_VALUE);
        return reader.range(ended, log, Math.max(0, log.length() - LENGTH), LENGTH);
    }
}
