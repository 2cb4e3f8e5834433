package dev.sluice.cli;

import dev.sluice.cli.terminal.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that lets a shell complete commands and options.",
        footer = {
            "Have ~/.bashrc or ~/.zshrc read it, as with: source <(sluice completion bash)",
            "sluice completion bash > ~/.local/share/bash-completion/completions/sluice"
        })
final class CompletionCommand implements Runnable {

    enum Shell {
        BASH,
        ZSH
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "bash|zsh", description = "The shell.")
    private Shell shell;

    @Override
    public void run() {
        CommandLine all = Sluice.commandLine(
                spec.commandLine().getOut(), spec.commandLine().getErr());
        // The script is for both, but zsh can run it only when its own completion is loaded.
        String prelude =
                shell == Shell.ZSH ? "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }\n" : "";
        Terminal.of(spec).write(prelude + AutoComplete.bash("sluice", all));
    }
}
