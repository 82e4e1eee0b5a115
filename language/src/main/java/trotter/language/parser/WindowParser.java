package trotter.language.parser;

import java.util.List;
import trotter.language.expression.WindowFrame;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Term;

/** Reads what follows OVER. No word that only a window uses is reserved. */
record WindowParser(TokenCursor cursor, TermParser terms) {
    private static final String FORM =
            "f(x) OVER ([PARTITION BY key, ...] [ORDER BY key [DESC], ...] [ROWS BETWEEN start AND end])";
    private static final String BOUNDS =
            "each end is UNBOUNDED PRECEDING, 3 PRECEDING, CURRENT ROW, 3 FOLLOWING or UNBOUNDED FOLLOWING";

    Term.Windowed over(Term.Invocation call, Token first) {
        cursor.expect("(", FORM);
        List<Term> partition = by("partition")
                ? cursor.list(terms::keys).stream().flatMap(List::stream).toList()
                : List.of();
        List<Term.WindowKey> order = by("order") ? cursor.list(this::key) : List.of();
        if (cursor.at("range") || cursor.at("groups")) {
            throw cursor.error("a frame is counted in ROWS", cursor.peek())
                    .withLabel("write ROWS, or leave the frame out to take all rows up to this one and its ties")
                    .exception();
        }
        WindowFrame frame = cursor.at("rows") ? frame(cursor.next()) : null;
        cursor.expect(")", FORM);
        return new Term.Windowed(call, partition, order, frame, cursor.from(first));
    }

    private boolean by(String keyword) {
        boolean found = cursor.accept(keyword);
        if (found) {
            cursor.expect("by", FORM);
        }
        return found;
    }

    private Term.WindowKey key() {
        Term value = terms.term();
        boolean descending = !cursor.accept("asc") && cursor.accept("desc");
        boolean placed = cursor.accept("nulls");
        boolean nullsFirst = placed && cursor.accept("first");
        if (placed && !nullsFirst) {
            cursor.expect("last", "ORDER BY key [ASC|DESC] [NULLS FIRST|NULLS LAST]");
        }
        return new Term.WindowKey(value, descending, nullsFirst);
    }

    private WindowFrame frame(Token rows) {
        boolean between = cursor.accept("between");
        long first = bound();
        long last = 0;
        if (between) {
            cursor.expect("and", FORM);
            last = bound();
        }
        if (first > last || first == WindowFrame.UNBOUNDED || last == -WindowFrame.UNBOUNDED) {
            throw Diagnostic.error("this frame holds no row", cursor.from(rows))
                    .withLabel("write the earlier end first, as in ROWS BETWEEN 2 PRECEDING AND CURRENT ROW")
                    .exception();
        }
        return new WindowFrame(first, last, false);
    }

    private long bound() {
        if (cursor.accept("current")) {
            cursor.expect("row");
            return 0;
        }
        if (!cursor.at("unbounded") && !cursor.at(Token.Kind.NUMBER)) {
            throw cursor.expected("an end of the frame").withNote(BOUNDS).exception();
        }
        long rows = cursor.accept("unbounded") ? WindowFrame.UNBOUNDED : cursor.wholeNumber("a whole number of rows");
        if (!cursor.at("preceding") && !cursor.at("following")) {
            throw cursor.expected("PRECEDING or FOLLOWING").withNote(BOUNDS).exception();
        }
        return cursor.next().is("preceding") ? -rows : rows;
    }
}
