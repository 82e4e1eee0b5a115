package trotter.language.plan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/** The statement that a node came from, and the alias that it defines, if any. */
public record Label(@Nullable String alias, Span span) implements Serializable {
    /** The alias, or a dash if there is none or the analyser generated it. */
    public String shownAlias() {
        return alias != null && Character.isLetter(alias.charAt(0)) ? alias : "-";
    }
}
