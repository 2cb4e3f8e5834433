package dev.sluice.scheduler.alert.send;

import dev.sluice.contracts.alert.About;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

final class Samples {
    static final String LINK = "https://sluice.example.org/executor?execid=7&job=load&attempt=1";

    private Samples() {}

    static Message failure(String flow, String log) {
        var run = new About.Run(7, "", "2019-06-02T12:00:00+08:00");
        var about = new About("sales", flow, null, null, run, new About.Job("load", 1, null, List.of("audit")));
        return new Message(
                UUID.randomUUID(),
                "FAILURE",
                Instant.parse("2019-06-03T04:05:06Z"),
                "Flow '" + flow + "' has FAILED on Sluice",
                "job load failed: exit code 3",
                about,
                LINK,
                log);
    }
}
