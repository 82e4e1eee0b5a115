package org.apache.pig.pigunit;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says how a relation differs from what a test expected. */
final class Mismatch {
    private Mismatch() {}

    /** The text ends in JUnit's form, so that an IDE offers to compare the two values. */
    static String explain(String expected, String actual) {
        List<String> wanted = expected.lines().toList();
        List<String> found = actual.lines().toList();
        int mismatch = Arrays.mismatch(wanted.toArray(), found.toArray());
        String cause = "the rows differ from row " + (Math.max(0, mismatch) + 1) + " on";
        if (sorted(wanted, UnaryOperator.identity()).equals(sorted(found, UnaryOperator.identity()))) {
            cause = "only the order of the rows differs; add an ORDER, or use assertOutputAnyOrder";
        } else if (sorted(wanted, Mismatch::bagsInOrder).equals(sorted(found, Mismatch::bagsInOrder))) {
            cause = "the order within bags differs; a bag keeps its input's order unless a nested ORDER sorts it";
        }
        return cause + "\nexpected:<" + expected + "> but was:<" + actual + ">";
    }

    private static List<String> sorted(List<String> rows, UnaryOperator<String> form) {
        return rows.stream().map(form).sorted().toList();
    }

    /** Sorts the tuples of the innermost bags. */
    private static String bagsInOrder(String row) {
        return Pattern.compile("\\{([^{}]*)}")
                .matcher(row)
                .replaceAll(bag -> Matcher.quoteReplacement(
                        sorted(List.of(bag.group(1).split("(?<=\\)),(?=\\()", -1)), UnaryOperator.identity())
                                .toString()));
    }
}
