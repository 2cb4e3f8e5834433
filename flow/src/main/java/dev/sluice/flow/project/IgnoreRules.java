package dev.sluice.flow.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What the {@code .sluiceignore} files of a folder leave out of its project. They are read as git reads its own. */
final class IgnoreRules {
    private static final String FILE = ".sluiceignore";
    private static final Pattern TOKEN =
            Pattern.compile("(?<folders>(?<=^|/)\\*{2,}/)|(?<rest>(?<=/)\\*{2,}$)|(?<star>\\*+)|(?<one>\\?)"
                    + "|\\[(?<not>[!^]?+)(?<set>]?+(?:\\[:\\w+:]|\\\\.|[^]])*+)]|\\\\?(?<plain>.)");
    private static final Pattern IN_SET =
            Pattern.compile("\\[:(?<named>\\w+):]|(?<range>(?<=.)-(?=.))|\\\\?(?<plain>.)");

    private record Rule(String base, Pattern pattern, boolean onlyFolders, boolean keeps) {}

    /** A later rule overrules an earlier one, and a folder's file is read after those of the folders around it. */
    private final List<Rule> rules = new ArrayList<>(List.of(rule("", ".git")));

    /** @param base the folder's path in the project, with a final slash unless it is the root */
    void read(Path folder, String base) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file)) {
            return;
        }
        for (String line : new String(Files.readAllBytes(file), UTF_8)
                .replaceFirst("^\uFEFF", "")
                .split("\r?\n", -1)) {
            String text = line.replaceFirst("(?<!\\\\) +$", "");
            try {
                if (!text.isEmpty() && !text.startsWith("#")) {
                    rules.add(rule(base, text));
                }
            } catch (PatternSyntaxException e) {
                throw new ArchiveException(
                        base + FILE, "the brackets in '" + text + "' cannot be read", "write a set such as [a-z]");
            }
        }
    }

    boolean leaveOut(String path, boolean isFolder) {
        for (int i = rules.size() - 1; i >= 0; i--) {
            Rule rule = rules.get(i);
            if ((isFolder || !rule.onlyFolders())
                    && path.startsWith(rule.base())
                    && rule.pattern()
                            .matcher(path.substring(rule.base().length()))
                            .matches()) {
                return !rule.keeps();
            }
        }
        return false;
    }

    private static Rule rule(String base, String line) {
        boolean keeps = line.startsWith("!");
        boolean onlyFolders = line.endsWith("/");
        String glob = line.substring(keeps ? 1 : 0, line.length() - (onlyFolders ? 1 : 0));
        String fromBase = glob.contains("/") ? glob.substring(glob.startsWith("/") ? 1 : 0) : "**/" + glob;
        return new Rule(base, Pattern.compile(toRegex(fromBase), Pattern.DOTALL), onlyFolders, keeps);
    }

    private static String toRegex(String glob) {
        var regex = new StringBuilder();
        for (Matcher token = TOKEN.matcher(glob); token.find(); ) {
            if (token.group("folders") != null) {
                regex.append("(?:.*/)?");
            } else if (token.group("rest") != null) {
                regex.append(".+");
            } else if (token.group("star") != null) {
                regex.append("[^/]*");
            } else if (token.group("one") != null) {
                regex.append("[^/]");
            } else if (token.group("set") != null) {
                regex.append(token.group("not").isEmpty() ? "(?!/)[" : "(?!/)[^");
                regex.append(toSet(token.group("set"))).append(']');
            } else {
                regex.append(Pattern.quote(token.group("plain")));
            }
        }
        return regex.toString();
    }

    private static String toSet(String members) {
        var set = new StringBuilder();
        for (Matcher member = IN_SET.matcher(members); member.find(); ) {
            String named = member.group("named");
            if (named != null) {
                String title = Character.toUpperCase(named.charAt(0)) + named.substring(1);
                set.append("\\p{").append(title.replace("Xdigit", "XDigit")).append('}');
            } else {
                set.append(member.group("range") == null ? Pattern.quote(member.group("plain")) : "-");
            }
        }
        return set.toString();
    }
}
