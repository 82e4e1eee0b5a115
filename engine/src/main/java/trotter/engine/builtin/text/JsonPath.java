package trotter.engine.builtin.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.text.JsonCursor;

/** The way to one value inside JSON, such as {@code $.items[0]."unit price"}. */
record JsonPath(List<Step> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\[(-?\\d{1,9})]|\\.\"([^\"]*)\"|\\[\"([^\"]*)\"]|\\['([^']*)']|\\.([^.\\[\\]\"*]+)");

    /**
     * A member of an object, or else an item of an array.
     *
     * @param written the member's name as JSON mostly has it, with its quotes
     * @param item counted from the end if it is negative
     */
    private record Step(@Nullable String member, byte[] written, int item) {}

    /** The leading {@code $} and its dot may be left out. */
    static JsonPath parse(String text) {
        String path = text.matches("(?s)\\$([.\\[].*)?")
                ? text.substring(1)
                : text.matches("(?s)[.\\[].*") ? text : "." + text;
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = 0; at < path.length(); at = step.end()) {
            if (text.startsWith("/") || !step.region(at, path.length()).lookingAt()) {
                throw new IllegalArgumentException(CallSite.show(text)
                        + " is not a path to one value; write one such as '$.items[0].price' or '$.\"unit.price\"'");
            }
            int group = 1;
            while (step.group(group) == null) {
                group++;
            }
            String word = step.group(group);
            steps.add(
                    group == 1
                            ? new Step(null, new byte[0], Integer.parseInt(word))
                            : new Step(word, JsonCursor.quoted(word).getBytes(StandardCharsets.UTF_8), 0));
        }
        return new JsonPath(steps);
    }

    /** Passes the next value, and gives the position of what the path leads to in it, or -1. Of equal names the last counts. */
    int find(JsonCursor json) {
        return find(json, 0);
    }

    private int find(JsonCursor json, int depth) {
        int first = json.peek();
        int start = json.position();
        if (depth == steps.size() || first != (steps.get(depth).member() == null ? '[' : '{')) {
            json.skip();
            return depth == steps.size() ? start : -1;
        }
        Step step = steps.get(depth);
        int wanted = step.item() < 0 ? count(json) + step.item() : step.item();
        int closer = first == '{' ? '}' : ']';
        int found = -1;
        int item = 0;
        for (boolean more = json.enter(closer); more; more = json.more(closer)) {
            if (first == '{' ? takeName(json, step) : item++ == wanted) {
                found = find(json, depth + 1);
            } else {
                json.skip();
            }
        }
        return found;
    }

    /** Passes a member's name and colon, and tells whether it is the step's. */
    private static boolean takeName(JsonCursor json, Step step) {
        int start = json.position();
        boolean same = json.take(step.written());
        if (!same && json.skipName()) {
            json.moveTo(start);
            return json.name().equals(step.member());
        }
        json.expect(':');
        return same;
    }

    /** The number of items in the next array, which it does not pass. */
    private static int count(JsonCursor json) {
        int start = json.position();
        int count = 0;
        for (boolean more = json.enter(']'); more; more = json.more(']'), count++) {
            json.skip();
        }
        json.moveTo(start);
        return count;
    }
}
