package dev.sluice.flow.template;

import dev.sluice.flow.template.Spot.Place;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Follows bash's quoting through a script. Should it lose its way, a value is still never pasted into the script: at
 * worst a reference is not expanded, or is refused.
 */
final class BashReader {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{[#!]?(?:\\w++|[-@*#?$!])?");
    private static final Pattern SUBSTRING = Pattern.compile(":(?![-=+?])");
    private static final Pattern WORD = Pattern.compile("[\\w-]++");
    private static final Pattern CASE = Pattern.compile("case\\s[^\\n]{1,200}?\\sin\\b");
    private static final Pattern COMPARISON = Pattern.compile("\"?\\s*+-(?:eq|ne|lt|le|gt|ge)\\s");
    private static final Pattern ELEMENT = Pattern.compile("\\[[^\\]\\n]{0,200}+]\\+?=");
    /** These builtins evaluate numbers, or the subscript in a name that a variable gives them. */
    private static final Pattern CALCULATING_BUILTIN = Pattern.compile("let\\s|(?:printf|test|\\[)\\s++(?:! )?-v\\s"
            + "|(?:declare|typeset|local|readonly|unset|read|mapfile|readarray)"
            + "(?:\\s++-\\w++){0,5}\\s++(?:-\\w{0,9}[in]|[\\w\"'\\[]*+\\$)");

    /** Each level may have to look through all that follows for its end. */
    private static final int DEEPEST_HERE_DOCUMENT = 8;

    private static final String BEFORE_A_WORD = " \t\n;&|(";

    private enum Kind {
        COMMANDS,
        /** Between <code>[[</code> and <code>]]</code>. */
        CONDITION,
        DOUBLE_QUOTES,
        PARAMETER,
        ARITHMETIC,
        HERE_DOCUMENT
    }

    private static final class Frame {
        final Kind kind;
        final String end;
        boolean numeric;
        boolean inDoubleQuotes;
        int openCases;

        Frame(Kind kind, String end) {
            this.kind = kind;
            this.end = end;
        }
    }

    private final Cursor cursor;
    private final Deque<Frame> open = new ArrayDeque<>();
    private final Deque<HereDocument> announced = new ArrayDeque<>();
    private final Deque<HereDocument.Body> bodies = new ArrayDeque<>();
    private boolean calculates;

    BashReader(Cursor cursor) {
        this.cursor = cursor;
        enter(Kind.COMMANDS, "");
    }

    BashScript read() {
        while (cursor.hasMore()) {
            if (!bodies.isEmpty() && cursor.at >= bodies.element().end()) {
                leaveHereDocument();
            } else {
                step(open.element());
            }
        }
        return new BashScript(cursor.text, cursor.spots, calculates);
    }

    private void step(Frame frame) {
        boolean endsPattern = frame.openCases > 0 && cursor.sees(")");
        if (!frame.end.isEmpty() && !endsPattern && cursor.take(frame.end)) {
            open.pop();
        } else if (!cursor.takeEscape() && !expansion(frame) && !quotes(frame) && !syntax(frame)) {
            cursor.at++;
        }
    }

    private boolean expansion(Frame frame) {
        if (cursor.take("$$") || cursor.takeReference(frame.numeric ? Place.NUMBER : Place.VALUE)) {
            return true;
        } else if (cursor.take("$((")) {
            enterArithmetic("))");
        } else if (cursor.take("$[")) {
            enterArithmetic("]");
        } else if (cursor.take("$(")) {
            enter(Kind.COMMANDS, ")");
        } else if (cursor.take("`")) {
            enter(Kind.COMMANDS, "`");
        } else if (cursor.sees("${")) {
            enterParameter(frame);
        } else {
            return false;
        }
        return true;
    }

    private void enterParameter(Frame outer) {
        calculates |= cursor.sees("${!");
        cursor.take(PARAMETER);
        // The subscript of an associative array is text, so a subscript need not be a number.
        calculates |= !cursor.take("[@]") && !cursor.take("[*]") && cursor.sees("[");
        Frame frame = enter(Kind.PARAMETER, "}");
        frame.inDoubleQuotes = outer.inDoubleQuotes;
        frame.numeric = cursor.take(SUBSTRING) != null || outer.numeric;
        calculates |= frame.numeric;
    }

    private boolean quotes(Frame frame) {
        if (frame.kind == Kind.HERE_DOCUMENT) {
            return false;
        } else if (cursor.take("\"")) {
            Frame inner = enter(Kind.DOUBLE_QUOTES, "\"");
            inner.inDoubleQuotes = true;
            inner.numeric = frame.numeric;
        } else if (!frame.inDoubleQuotes && cursor.take("$'")) {
            cursor.takeQuoted("'", true, Place.LITERAL);
        } else if (!frame.inDoubleQuotes && cursor.take("'")) {
            cursor.takeQuoted("'", false, Place.LITERAL);
        } else {
            return false;
        }
        return true;
    }

    private boolean syntax(Frame frame) {
        return switch (frame.kind) {
            case COMMANDS -> command(frame);
            case CONDITION -> condition(frame);
            case ARITHMETIC -> bracket();
            default -> false;
        };
    }

    private boolean bracket() {
        boolean opens = cursor.take("(") || cursor.take("[");
        if (opens) {
            enterArithmetic(cursor.previous() == '(' ? ")" : "]");
        }
        return opens;
    }

    /** In <code>[[ a -lt b ]]</code>, unlike <code>[ a -lt b ]</code>, both sides are arithmetic. */
    private boolean condition(Frame frame) {
        if (cursor.take("&&") || cursor.take("||")) {
            frame.numeric = false;
            return true;
        }
        calculates |= startsWord() && cursor.sees("-v ");
        if (!startsWord() || !cursor.sees("-") || !cursor.sees(COMPARISON)) {
            return false;
        }
        frame.numeric = true;
        calculates = true;
        int last = cursor.spots.size() - 1;
        if (last >= 0) {
            var left = cursor.spots.get(last).reference();
            if (COMPARISON
                    .matcher(cursor.text)
                    .region(left.end(), cursor.at + "-eq ".length())
                    .matches()) {
                cursor.spots.set(last, new Spot(left, Place.NUMBER));
            }
        }
        return cursor.take(WORD) != null;
    }

    private boolean command(Frame frame) {
        boolean startsWord = startsWord();
        calculates = calculates || (startsWord && cursor.sees(CALCULATING_BUILTIN));
        calculates = calculates || (cursor.sees("[") && cursor.sees(ELEMENT));
        if (cursor.take("\n")) {
            enterHereDocument();
        } else if (startsWord && cursor.sees("#")) {
            cursor.at = cursor.lineEnd();
        } else if (cursor.take("((")) {
            enterArithmetic("))");
        } else if (cursor.take("(")) {
            enter(Kind.COMMANDS, ")");
        } else if (startsWord && cursor.take("[[")) {
            enter(Kind.CONDITION, "]]");
        } else if (cursor.sees("<<")) {
            return cursor.take("<<<") || announceHereDocument();
        } else {
            return startsWord && word(frame);
        }
        return true;
    }

    /** Counts {@code case}, whose patterns end in a bracket that closes nothing. */
    private boolean word(Frame frame) {
        frame.openCases += cursor.sees("case") && cursor.sees(CASE) ? 1 : 0;
        MatchResult word = cursor.take(WORD);
        if (word != null && frame.openCases > 0 && word.group().equals("esac")) {
            frame.openCases--;
        }
        return word != null;
    }

    private boolean announceHereDocument() {
        HereDocument document = HereDocument.take(cursor);
        return document != null && (bodies.size() >= DEEPEST_HERE_DOCUMENT || announced.add(document));
    }

    private void enterHereDocument() {
        for (HereDocument next = announced.poll(); next != null; next = announced.poll()) {
            HereDocument.Body body = next.bodyAt(cursor);
            if (!next.quoted()) {
                enter(Kind.HERE_DOCUMENT, "").inDoubleQuotes = true;
                bodies.push(body);
                return;
            }
            while (cursor.at < body.end()) {
                if (!cursor.takeReference(Place.LITERAL)) {
                    cursor.at++;
                }
            }
            cursor.at = Math.max(cursor.at, body.next());
        }
    }

    private void leaveHereDocument() {
        while (open.pop().kind != Kind.HERE_DOCUMENT) {
            // What the body left open ends with it.
        }
        cursor.at = Math.max(cursor.at, bodies.pop().next());
        enterHereDocument();
    }

    private boolean startsWord() {
        return BEFORE_A_WORD.indexOf(cursor.previous()) >= 0;
    }

    private void enterArithmetic(String end) {
        enter(Kind.ARITHMETIC, end).numeric = true;
        calculates = true;
    }

    private Frame enter(Kind kind, String end) {
        var frame = new Frame(kind, end);
        open.push(frame);
        return frame;
    }
}
