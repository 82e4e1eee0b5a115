package trotter.formats.text.json;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.ExpectedText;
import trotter.engine.text.JsonCursor;

/**
 * Finds the field that each member of an object fits. Objects mostly repeat the order of their members, so each name
 * remembers what followed its value last time. The usual look-up is then one comparison, which also passes the punctuation.
 */
final class JsonMembers {
    /** How many names are remembered beyond the number of fields. Objects whose names are data have any number. */
    private static final int MOST_OTHERS = 1024;

    private static final int LONGEST_OTHER = 256;

    private final JsonType type;
    private final boolean loosely;
    private final Map<String, Member> known = new HashMap<>();
    private final Member start = new Member("", -1, false);

    /** A name, and the field that it fits or -1. */
    static final class Member {
        final String name;
        final int field;
        final boolean exact;

        /** The text from the end of this member's value to the start of the next one's, such as {@code ,"id":}. */
        private final ExpectedText between = new ExpectedText();

        private @Nullable Member next;

        private Member(String name, int field, boolean exact) {
            this.name = name;
            this.field = field;
            this.exact = exact;
        }
    }

    /** @param loosely whether a name also fits a field that differs from it only in case and punctuation */
    JsonMembers(JsonType type, boolean loosely) {
        this.type = type;
        this.loosely = loosely;
    }

    /** What comes before an object's opening bracket. */
    Member start() {
        return start;
    }

    /** Moves to the next member's value, or passes the end of the object and gives null. */
    @Nullable
    Member next(Member previous, JsonCursor json) {
        Member expected = previous.next;
        if (expected != null && json.take(previous.between)) {
            return expected;
        }
        int from = json.position();
        return (previous == start ? json.enter('}') : json.more('}')) ? lookUp(previous, from, json) : null;
    }

    private Member lookUp(Member previous, int from, JsonCursor json) {
        String name = json.name();
        json.peek();
        Member member = known.get(name);
        if (member == null) {
            int field = type.exactly(name);
            member = new Member(name, field < 0 && loosely ? type.loosely(name) : field, field >= 0);
            if (field < 0 && (known.size() >= type.size() + MOST_OTHERS || name.length() > LONGEST_OTHER)) {
                return member;
            }
            known.put(name, member);
        }
        previous.next = member;
        previous.between.set(json.data(), from, json.position());
        return member;
    }
}
