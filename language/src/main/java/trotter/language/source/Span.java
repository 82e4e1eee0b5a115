package trotter.language.source;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the user's own text, before parameters were substituted.
 *
 * @param call the macro call that this text was expanded for, if any
 */
public record Span(
        Source source, int start, int end, @Nullable Span call) implements Serializable {
    public Span(Source source, int start, int end) {
        this(source, start, end, null);
    }

    /** From the start of this span to the end of a later one. */
    public Span to(Span last) {
        return last.source == source && last.end >= start ? new Span(source, start, last.end, call) : this;
    }

    /** The macro call in the script itself that this text was expanded for, or else this span. */
    public Span outermost() {
        return call == null ? this : call.outermost();
    }

    /** Whether an offset is in this span, or at its end. */
    public boolean holds(Source other, int offset) {
        return source == other && start <= offset && offset <= end;
    }

    public String text() {
        return source.text().substring(start, end);
    }

    public int line() {
        return source.line(start);
    }

    /** The place, as in {@code report.pig:2:27}. */
    @Override
    public String toString() {
        return source.name() + ":" + line() + ":" + source.column(start);
    }
}
