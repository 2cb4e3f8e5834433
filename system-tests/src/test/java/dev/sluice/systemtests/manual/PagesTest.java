package dev.sluice.systemtests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.jobs.type.JobTypes;
import dev.sluice.systemtests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PagesTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        var broken = new ArrayList<String>();
        for (Page page :
                Stream.concat(Page.in(".").stream(), Page.in("docs").stream()).toList()) {
            for (var link : LINK.matcher(page.prose()).results().toList()) {
                Path target =
                        link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
                if (!Files.exists(target) || (link.group(2) != null && !hasHeading(target, link.group(2)))) {
                    broken.add(page.name() + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        assertThat(Page.at(Program.CHECKOUT.resolve("README.md")).text())
                .contains(Page.in("docs").stream()
                        .map(page -> "(docs/" + page.name())
                        .toList());
    }

    @Test
    void theFormatsPageHasEveryKeyOfTheFlowFile() throws IOException {
        JsonNode schema = JsonMapper.shared().readTree(ProjectLoader.class.getResourceAsStream("flow.schema.json"));
        List<String> keys = Stream.of("", "/definitions/node", "/definitions/schedule", "/properties/alerts")
                .flatMap(part -> schema.at(part + "/properties").propertyNames().stream())
                .map(key -> "`" + key + "`")
                .toList();

        assertThat(Page.named("formats.md").prose()).contains(keys);
    }

    @Test
    void theFlowsForThoseWhoComeFromAirflowOrCronLoadWithNoWarning(@TempDir Path project) throws IOException {
        for (Page.Block block : Page.named("airflow.md").blocks()) {
            assertThat(block.saveIn(project)).isPresent();
        }

        var loaded = new ProjectLoader(JobTypes.builtIn().names(), Limits.DEFAULTS).load(project);

        assertThat(loaded.problems()).isEmpty();
        assertThat(loaded.plan().flows()).hasSize(2);
    }

    private static boolean hasHeading(Path page, String anchor) throws IOException {
        return Page.at(page).sections().stream()
                .anyMatch(section -> section.anchor().equals(anchor));
    }
}
