package dev.sluice.jobs.runner;

import static java.util.stream.Collectors.joining;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.account.Account;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes an attempt's commands for a shell, in which all that comes from the job is quoted as data. */
final class Script {
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    /** Variables that bash will not set, or would act on. */
    private static final Pattern RESERVED = Pattern.compile("BASH.*|sluice_.*|_|DIRSTACK|EPOCH.*|E?UID|FUNCN.*|GROUPS"
            + "|HISTCMD|IFS|LINENO|OPTIND|PIPESTATUS|POSIXLY_CORRECT|PPID|S?RANDOM|SECONDS|SHELLOPTS|SHLVL");

    private final JobContext job;
    private final @Nullable Account account;
    private final boolean setsPath;
    private final StringBuilder exports = new StringBuilder();
    private final List<String> otherVariables = new ArrayList<>();
    private final Map<String, Optional<Path>> found = new HashMap<>();

    /**
     * @param variables to set over those that are inherited
     * @param account whose shell is to read the script; null for the executor's own user
     */
    Script(JobContext job, Map<String, String> variables, @Nullable Account account) {
        this.job = job;
        this.account = account;
        this.setsPath = variables.containsKey("PATH");
        var all = new TreeMap<>(variables);
        if (account != null) {
            account.variables().forEach(all::putIfAbsent);
        }
        if (account != null && account.isBehindSudo()) {
            Machine.INHERITED_ENVIRONMENT.forEach((name, value) -> {
                if (isPlain(name) && !name.endsWith("PWD")) {
                    all.putIfAbsent(name, value);
                }
            });
        }
        // The wrapper has changed its own.
        String locale = Machine.INHERITED_ENVIRONMENT.get("LC_ALL");
        if (locale != null) {
            all.putIfAbsent("LC_ALL", locale);
        }
        all.forEach(this::addVariable);
    }

    /** For {@code launcher.sh}. */
    String forLauncher(List<List<String>> commands) {
        var script = new StringBuilder(launchersStart());
        for (int i = 0; i < commands.size(); i++) {
            List<String> command = commands.get(i);
            // By its name, so that its messages begin with that, if the launcher is sure to find the same program.
            boolean byName = !setsPath && otherVariables.isEmpty() && !command.isEmpty();
            script.append(run(commands, i, byName ? command : words(command)));
        }
        return script.toString();
    }

    /** A job must leave no mark on the launcher. So variables are set for one command, and limits in a subshell. */
    private String launchersStart() {
        String limits = ResourceLimits.commands(job.properties());
        // Bash would print a command that a signal has ended, with all its variables.
        String command = "{" + exports + " \"$@\" 2>&1; } 2>/dev/null;";
        String body = changeFolder() + limits + " || return 126; " + command;
        return "sluice_start() " + (limits.isEmpty() ? "{ " + body + " }" : "(" + body + ")") + "\n";
    }

    /** The launcher's lines that run these words for one of the commands. */
    static String run(List<List<String>> commands, int index, List<String> words) {
        return announce(commands, index) + "sluice_run " + quote(words) + " || return\n";
    }

    /** The line that goes before one of the commands, if there are several. */
    private static String announce(List<List<String>> commands, int index) {
        if (commands.size() == 1) {
            return "";
        }
        String words = "[sluice] Command %d of %d: %s"
                .formatted(index + 1, commands.size(), commands.get(index).get(0));
        return "sluice_announce " + (index + 1) + " " + quote(words) + "\n";
    }

    /** For a shell of its own, which becomes the command whose index it is given. */
    String byNumber(List<List<String>> commands) {
        var script = new StringBuilder(ownShell()).append("case $1 in\n");
        for (int i = 0; i < commands.size(); i++) {
            script.append(i).append(") ").append(start(commands.get(i))).append(" ;;\n");
        }
        return script.append("esac\n").toString();
    }

    /** For a shell of its own, which runs each command whatever becomes of the others. */
    String standalone(List<List<String>> commands) {
        return ownShell()
                + commands.stream()
                        .map(command -> "(" + start(command) + " </dev/null)\n")
                        .collect(joining());
    }

    /** @throws JobException if the program is missing or may not be run */
    void requireProgram(String program) {
        if (account == null && find(program).isEmpty()) {
            throw Programs.missing(job, program);
        }
    }

    private Optional<Path> find(String program) {
        return found.computeIfAbsent(program, job::findProgram);
    }

    private String changeFolder() {
        return "cd -P -- " + quote(FileNames.toText(job.workingDirectory())) + " && unset OLDPWD";
    }

    /** Another user's shell looks for programs itself, in the same order, and passes over those that it may not run. */
    private String ownShell() {
        String path = quote(Machine.INHERITED_ENVIRONMENT.getOrDefault("PATH", "/usr/bin:/bin"));
        return "sluice_start() { " + changeFolder() + " && export" + exports + ResourceLimits.commands(job.properties())
                + " || exit 126; exec -a \"$1\" -- \"$(PATH=" + path
                + ":$PATH; type -P -- \"$2\" || echo \"$2\")\" \"${@:3}\"; }\n";
    }

    private String start(List<String> command) {
        List<String> words = words(command);
        return "sluice_start " + quote(otherVariables.isEmpty() ? command.get(0) : "env") + " " + quote(words);
    }

    static boolean isIdentifier(String name) {
        return IDENTIFIER.matcher(name).matches();
    }

    private static boolean isPlain(String name) {
        return isIdentifier(name) && !RESERVED.matcher(name).matches();
    }

    private void addVariable(String name, String value) {
        if (name.isEmpty() || name.contains("=")) {
            throw new JobException(
                    "'%s' cannot be the name of an environment variable".formatted(name),
                    "rename the property 'env.%s'".formatted(name));
        }
        if (isPlain(name)) {
            exports.append(' ').append(name).append('=').append(quote(value));
        } else {
            otherVariables.add(name + "=" + value);
        }
    }

    private List<String> words(List<String> command) {
        if (command.isEmpty()) {
            throw new JobException("One of the job's commands is empty", "remove it, or name a program in it");
        }
        var words = new ArrayList<String>();
        if (!otherVariables.isEmpty()) {
            words.addAll(List.of(path("env"), "--"));
            words.addAll(otherVariables);
            // nice changes nothing here. It keeps env from taking a program with = in its path for a variable.
            words.addAll(List.of(path("nice"), "-n", "0", "--"));
        }
        words.add(path(command.get(0)));
        words.addAll(command.subList(1, command.size()));
        return words;
    }

    /** A program that is not there yet is looked for when it is due, because an earlier command may install it. */
    private String path(String program) {
        return program.contains("/") || account != null
                ? program
                : find(program).map(FileNames::toText).orElse(program);
    }

    static String quote(List<String> words) {
        return words.stream().map(Script::quote).collect(joining(" "));
    }

    static String quote(String word) {
        if (word.indexOf('\0') >= 0) {
            throw new JobException(
                    "A command or an environment variable holds a NUL character, which no program can be given",
                    "remove it from the job's properties");
        }
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
