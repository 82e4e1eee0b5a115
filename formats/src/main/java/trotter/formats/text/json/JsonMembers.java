package trotter.formats.text.json;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.JsonCursor;

/**
 * Finds the field that each member of an object fits. Objects mostly repeat the order of their members, so each name
 * remembers the one that followed it, and the usual look-up is one comparison of bytes.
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

        /** The name as it was first written, with its quotes and its colon. */
        private byte[] written = {};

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

    /** What comes before an object's first member. */
    Member start() {
        return start;
    }

    /** Reads the next member's name and colon. */
    Member next(Member previous, JsonCursor json) {
        Member expected = previous.next;
        return expected != null && json.take(expected.written) ? expected : lookUp(previous, json);
    }

    private Member lookUp(Member previous, JsonCursor json) {
        int from = json.position();
        String name = json.name();
        Member member = known.get(name);
        if (member == null) {
            int field = type.exactly(name);
            member = new Member(name, field < 0 && loosely ? type.loosely(name) : field, field >= 0);
            if (field < 0 && (known.size() >= type.size() + MOST_OTHERS || json.position() - from > LONGEST_OTHER)) {
                return member;
            }
            member.written = Arrays.copyOfRange(json.data(), from, json.position());
            known.put(name, member);
        }
        previous.next = member;
        return member;
    }
}
