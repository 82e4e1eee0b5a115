package trotter.language.type;

import java.io.Serializable;
import java.util.Set;

/** How the bytes from one loader are read when they are cast. */
public sealed interface Caster extends Serializable {
    Caster TEXT = new Text();

    /** As PigStorage writes values. */
    record Text() implements Caster {}

    /** Not at all, or only to the given kinds, as text. The help says what to do instead. */
    record Limited(Set<Kind> allowed, String help) implements Caster {}

    /** By a user's own code, which the engine knows how to call. Equal ones read alike. */
    non-sealed interface Foreign extends Caster {}
}
