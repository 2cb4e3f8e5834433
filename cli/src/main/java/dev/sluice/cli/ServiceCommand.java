package dev.sluice.cli;

import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.standalone.installation.Role;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "service",
        description = "Runs one of the five services on its own.",
        footer = {
            "%nIt takes Spring Boot's variables and files, such as the folders that 'sluice split' writes, and logs to"
                    + " standard output.",
            "sluice service scheduler"
        })
final class ServiceCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "gateway, project, scheduler, executor or log.")
    private Role role;

    /** Serves until the JVM is told to stop. */
    @Override
    public Integer call() {
        ServiceLauncher.run(role.application());
        return new CompletableFuture<Integer>().join();
    }
}
