package dev.sluice.systemtests.manual;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** With UPDATE_DOCS set, this writes the two pages anew. */
class ReferencesTest {
    /** What the programs tell each other, and no person sets. */
    private static final Set<String> INTERNAL =
            Set.of("sluice.home", "sluice.scheduler.most-jobs", "sluice.unwanted-auto-configurations");

    private record Mention(String page, String anchor, boolean inTable) {}

    @Test
    void theSettingsPageHasEverySettingWithThePlaceThatExplainsIt() throws Exception {
        List<Page> pages = Page.in("docs").stream()
                .filter(page -> !page.name().equals("settings.md"))
                .toList();
        var table = new StringBuilder("\n| Setting | Default | Explained in |\n|---|---|---|\n");
        var unexplained = new ArrayList<String>();
        var settings = Settings.inSources();
        settings.keySet().removeAll(INTERNAL);
        settings.forEach((name, defaults) -> explanationOf(name, pages)
                .ifPresentOrElse(
                        it -> table.append("| `%s` | %s | [%s](%s#%s) |\n"
                                .formatted(
                                        name,
                                        defaults.stream()
                                                .map(value -> "`" + cell(value) + "`")
                                                .collect(joining(", ")),
                                        it.page().replace(".md", ""),
                                        it.page(),
                                        it.anchor())),
                        () -> unexplained.add(name)));

        assertThat(unexplained).as("settings that no page explains").isEmpty();
        Page.named("settings.md").endsWithGenerated(table.toString());
    }

    @Test
    void noTableHasASettingThatTheCodeDoesNotRead() throws Exception {
        var row = Pattern.compile("(?m)^\\| `(sluice\\.[a-z-]+\\.[a-z.-]*[a-z])`");
        var shown = new TreeSet<String>();
        Page.in("docs").forEach(page -> row.matcher(page.prose()).results().forEach(it -> shown.add(it.group(1))));

        assertThat(shown).isNotEmpty().isSubsetOf(Settings.inSources().keySet());
    }

    @Test
    void theRoutesPageHasEveryOperationOfTheOpenApiDocument() throws IOException {
        var rowsByTag = new TreeMap<String, TreeSet<String>>();
        API.get(JsonNode.class, "/openapi.json")
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> rowsByTag
                        .computeIfAbsent(operation.at("/tags/0").asString(), tag -> new TreeSet<>())
                        .add("| `%s` | %s | %s |\n"
                                .formatted(
                                        path.replace("/api/v1", ""),
                                        method.toUpperCase(Locale.ROOT),
                                        cell(operation.path("summary").asString(""))))));

        var text = new StringBuilder();
        rowsByTag.forEach((tag, rows) -> text.append("\n## %s\n\n| Route | Method | What it does |\n|---|---|---|\n%s"
                .formatted(tag, String.join("", rows))));
        Page.named("routes.md").endsWithGenerated(text.toString());
    }

    /** A table may give the start of several names once, and then only their ends. */
    private static Optional<Mention> explanationOf(String setting, List<Page> pages) {
        String name = setting.replace(".*", "");
        int lastDot = name.lastIndexOf('.');
        var start = Pattern.compile("`" + Pattern.quote(name.substring(0, lastDot)) + "[.`]");
        String after = "(\\.\\*|\\.NAME)?[`=]";
        var whole = Pattern.compile("`" + Pattern.quote(name) + after);
        var end = Pattern.compile("`\\.?" + Pattern.quote(name.substring(lastDot + 1)) + after);
        var row = Pattern.compile("(?m)^\\| [^|]*" + whole.pattern());
        var mentions = new ArrayList<Mention>();
        for (Page page : pages) {
            for (Page.Section section : page.sections()) {
                String text = section.text();
                if (whole.matcher(text).find()
                        || (start.matcher(text).find() && end.matcher(text).find())) {
                    mentions.add(new Mention(
                            page.name(), section.anchor(), row.matcher(text).find()));
                }
            }
        }
        return mentions.stream().max(Comparator.comparing(Mention::inTable));
    }

    private static String cell(String text) {
        return text.replace("|", "\\|");
    }
}
