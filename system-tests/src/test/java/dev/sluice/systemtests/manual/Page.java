package dev.sluice.systemtests.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the checkout. */
record Page(Path file, String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");
    private static final Pattern FILE_NAME = Pattern.compile("# ([\\w/-]+\\.\\w+)\n");
    private static final String MARK =
            "<!-- Written by ReferencesTest. To renew it, run that test with UPDATE_DOCS=1. -->\n";

    /** Fenced code. */
    record Block(String language, String text) {

        /** If its first line is a comment that names a file, saves it under that name. */
        Optional<Path> saveIn(Path folder) throws IOException {
            var name = FILE_NAME.matcher(text);
            return name.lookingAt()
                    ? Optional.of(Files.writeString(folder.resolve(name.group(1)), text))
                    : Optional.empty();
        }
    }

    record Section(String anchor, String text) {}

    static Page at(Path file) throws IOException {
        return new Page(file, Files.readString(file));
    }

    static Page named(String name) throws IOException {
        return at(Program.CHECKOUT.resolve("docs").resolve(name));
    }

    static List<Page> in(String folder) throws IOException {
        var pages = new ArrayList<Page>();
        try (Stream<Path> files = Files.list(Program.CHECKOUT.resolve(folder))) {
            for (Path file :
                    files.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
                pages.add(at(file));
            }
        }
        return pages;
    }

    String name() {
        return file.getFileName().toString();
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(it -> new Block(it.group(1), it.group(2)))
                .toList();
    }

    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    List<Section> sections() {
        return Pattern.compile("(?ms)^#+ ([^\n]+)(.*?)(?=^#+ |\\z)")
                .matcher(prose())
                .results()
                .map(it -> new Section(anchorOf(it), it.group(2)))
                .toList();
    }

    /** Checks the part that is generated, after writing it anew if UPDATE_DOCS is set. */
    void endsWithGenerated(String generated) throws IOException {
        String expected = text.substring(0, text.indexOf(MARK)) + MARK + generated;
        if (System.getenv("UPDATE_DOCS") != null) {
            Files.writeString(file, expected);
        }
        assertThat(file).as(MARK).usingCharset(UTF_8).hasContent(expected);
    }

    private static String anchorOf(MatchResult heading) {
        return heading.group(1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
    }
}
