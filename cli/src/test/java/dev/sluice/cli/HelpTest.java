package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** With UPDATE_DOCS set, this writes the reference in docs/cli.md anew. */
class HelpTest {
    private static final Path PAGE = Path.of("../docs/cli.md");
    private static final String MARK = "<!-- Written by HelpTest. To renew it, run that test with UPDATE_DOCS=1. -->\n";
    private static final Set<String> ON_MOST_COMMANDS = Set.of("--help", "--version", "--json", "--server");
    private static final Pattern CALL = Pattern.compile("(?:^|\\| )sluice ([^|<>#;]*)");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private final CommandLine sluice =
            Sluice.commandLine(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()));

    @Test
    void everyCommandHasAnExampleOfItsOwnThatParses() {
        withSubcommands(sluice).skip(1).forEach(command -> {
            CommandSpec spec = command.getCommandSpec();
            List<String> examples = Stream.of(spec.usageMessage().footer())
                    .filter(HelpPage::isExample)
                    .toList();

            assertThat(examples).as(spec.qualifiedName()).anyMatch(example -> example.contains(spec.qualifiedName()));
            assertThat(command.getUsageMessage()).contains("Examples:").contains(examples);
            examples.forEach(this::parse);
        });
    }

    @Test
    void theCommandsInTheGuideParse() throws IOException {
        List<String> lines = Files.readAllLines(PAGE).stream()
                .map(line -> line.replaceFirst("^\\$ ", ""))
                .filter(HelpPage::isExample)
                .toList();

        assertThat(lines).isNotEmpty().allSatisfy(this::parse);
    }

    @Test
    void theReferenceListsEveryCommandAndOption() throws IOException {
        String page = Files.readString(PAGE);
        String expected = page.substring(0, page.indexOf(MARK)) + MARK + reference();
        if (System.getenv("UPDATE_DOCS") != null) {
            Files.writeString(PAGE, expected);
        }

        assertThat(PAGE).as(MARK).usingCharset(UTF_8).hasContent(expected);
    }

    private void parse(String example) {
        Matcher call = CALL.matcher(example);
        assertThat(call.find()).isTrue();
        sluice.parseArgs(WORD.matcher(call.group(1))
                .results()
                .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                .toArray(String[]::new));
    }

    private String reference() {
        var text = new StringBuilder();
        for (Commands.Section section : Commands.SECTIONS) {
            text.append("\n### %s\n\n| Command | What it does | Options |\n|---|---|---|\n".formatted(section.title()));
            section.entries().stream()
                    .flatMap(entry -> withSubcommands(sluice.getSubcommands().get(entry.name())))
                    .filter(command -> command.getSubcommands().isEmpty())
                    .forEach(command -> text.append(row(command.getCommandSpec())));
        }
        return text.toString();
    }

    private static String row(CommandSpec command) {
        Stream<String> arguments = command.positionalParameters().stream()
                .filter(it -> !it.hidden())
                .map(HelpTest::label);
        String options = command.options().stream()
                .filter(option -> !option.hidden() && !ON_MOST_COMMANDS.contains(option.longestName()))
                .map(option ->
                        "`" + option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel()) + "`")
                .sorted()
                .collect(Collectors.joining(" "));
        String call = Stream.concat(Stream.of(command.qualifiedName().substring("sluice ".length())), arguments)
                .collect(Collectors.joining(" ", "`", "`"));
        return Stream.of(call, String.join(" ", command.usageMessage().description()), options)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String label(ArgSpec argument) {
        if (argument.hideParamSyntax()) {
            return argument.paramLabel();
        }
        String label = argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
        return argument.arity().min() == 0 ? "[" + label + "]" : label;
    }

    private static Stream<CommandLine> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command),
                new TreeMap<>(command.getSubcommands()).values().stream().flatMap(HelpTest::withSubcommands));
    }
}
