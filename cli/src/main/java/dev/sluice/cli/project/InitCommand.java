package dev.sluice.cli.project;

import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Text;
import dev.sluice.flow.project.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "init", description = "Make a project with one small flow, to build on.", footer = "sluice init sales")
public final class InitCommand implements Callable<Integer> {
    private static final String FLOW = """
            # Jobs run as soon as those that they depend on have succeeded.
            config:
              name: world # a run's parameter of the same name wins

            # schedules:
            #   - {name: nightly, cron: 0 2 * * *}

            nodes:
              - name: greet
                type: command
                config:
                  command: echo "Hello, ${name}!"

              - name: finish
                type: command
                dependsOn: [greet]
                config:
                  command: echo "The run for ${run.date} is done."
            """;
    private static final String IGNORED = """
            # What is no part of the project, written as in a .gitignore file.
            .env
            .venv/
            .idea/
            .DS_Store
            __pycache__/
            """;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", arity = "0..1", description = "It is made if need be (default: this folder).")
    private String folder = ".";

    @Override
    public Integer call() throws IOException {
        Path root = FileNames.toPath(folder);
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new Misuse("'%s' is a file. Name a folder.".formatted(folder));
        }
        Files.createDirectories(root);
        try (Stream<Path> files = Files.list(root)) {
            if (files.anyMatch(file -> file.toString().matches("(?s).*\\.(flow|job|project)"))) {
                throw new IOException("'%s' holds a project already. Name another folder.".formatted(folder));
            }
        }
        Files.writeString(root.resolve("main.flow"), FLOW);
        Files.writeString(root.resolve("flow.project"), "azkaban-flow-version: 2.0\n");
        if (Files.notExists(root.resolve(".sluiceignore"))) {
            Files.writeString(root.resolve(".sluiceignore"), IGNORED);
        }
        Terminal terminal = Terminal.of(spec);
        terminal.say("Made a project in '%s'. Its flow is in main.flow.", folder);
        terminal.say("Try it here:          sluice run %s", Text.argument(folder));
        terminal.say("Send it to a server:  sluice deploy %s", Text.argument(folder));
        return ExitCode.OK;
    }
}
