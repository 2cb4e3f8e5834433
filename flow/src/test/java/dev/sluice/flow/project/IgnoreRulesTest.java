package dev.sluice.flow.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IgnoreRulesTest {
    private static final List<String> FILES = List.of(
            "a.log",
            "keep.log",
            "A.LOG",
            "b1.txt",
            "bx.txt",
            "b-.txt",
            "b].txt",
            "#note",
            "!loud",
            "space ",
            "two words",
            "a+b(c)",
            "build/out",
            "build/keep.log",
            "src/build",
            "src/a.log",
            "src/deep/er/a.log",
            "src/deep/b1.txt",
            "doc/src/a.log");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*.log",
                "*.log\n!keep.log",
                "/a.log",
                "build",
                "build/",
                "build/\n!build/keep.log",
                "build/*\n!build/keep.log",
                "src/a.log",
                "src/*.log",
                "**/src/a.log",
                "src/**",
                "src/**/a.log",
                "src/**\n!src/deep/\n!**/b1.txt",
                "s**g",
                "src/d**/b1.txt",
                "**",
                "*\n!*/\n!*.txt",
                "b?.txt",
                "b[0-9].txt",
                "b[!0-9].txt",
                "b[]x].txt",
                "b[x-].txt",
                "b[[:digit:]].txt",
                "src[/]build",
                "b[1",
                "#note",
                "\\#note\n\\!loud",
                "space ",
                "space\\ ",
                "two words  ",
                "a+b(c)",
                "\uFEFFa.log\r\n\r\nbuild/\r\n",
                "/",
                "!"
            })
    void leavesOutWhatGitDoes(String rules) throws Exception {
        for (String file : FILES) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.createFile(folder.resolve(file));
        }
        Files.writeString(folder.resolve(".sluiceignore"), rules);
        Files.writeString(folder.resolve("doc/.sluiceignore"), "!/src/a.log\n.sluiceignore");
        git("init", "--quiet");

        String kept = git("ls-files", "-z", "--others", "--exclude-per-directory=.sluiceignore");

        try (var archive = Archive.open(folder, Limits.DEFAULTS)) {
            assertThat(archive.files())
                    .containsExactlyInAnyOrderElementsOf(
                            kept.replace('\0', '\n').lines().toList());
        }
    }

    @Test
    void aLinkThatLoopsIsNoFaultIfItIsIgnored() throws IOException {
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        Files.writeString(folder.resolve(".sluiceignore"), "loop");

        try (var archive = Archive.open(folder, Limits.DEFAULTS)) {
            assertThat(archive.files()).containsExactly(".sluiceignore");
        }
    }

    @Test
    void aSetThatCannotBeReadIsRefusedRatherThanPassedOver() throws IOException {
        Files.writeString(folder.resolve(".sluiceignore"), "[z-a]");

        assertThatThrownBy(() -> Archive.open(folder, Limits.DEFAULTS))
                .hasMessageContainingAll(".sluiceignore", "[z-a]");
    }

    private String git(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(arguments));
        command.add(0, "git");
        Process git = new ProcessBuilder(command).directory(folder.toFile()).start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).isZero();
        return output;
    }
}
