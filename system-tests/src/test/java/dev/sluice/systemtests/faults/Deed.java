package dev.sluice.systemtests.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A line of the ledger. A job writes one as its first act and one as its last, so their order is that of the facts.
 *
 * @param place its line number
 * @param detail of a start, the run's due time; of an end, the exit code
 */
record Deed(int place, boolean isStart, AttemptId attempt, String detail) {
    /** Holds for one line of each job that has started. It may be asked while a line is half written. */
    static final Predicate<String> FIRST_START =
            Pattern.compile("^start \\S+ \\S+ 0 ").asPredicate();

    static List<Deed> parse(List<String> lines) {
        var deeds = new ArrayList<Deed>();
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            var attempt = new AttemptId(Long.parseLong(words[1]), words[2], Integer.parseInt(words[3]));
            deeds.add(new Deed(deeds.size() + 1, words[0].equals("start"), attempt, words[4]));
        }
        return deeds;
    }
}
