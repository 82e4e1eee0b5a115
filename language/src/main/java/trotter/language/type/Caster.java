package trotter.language.type;

import java.io.Serializable;
import java.util.Set;

/** How the bytes from one loader are read when they are cast. */
public sealed interface Caster extends Serializable {
    Caster TEXT = new Text();
    Caster UNRESOLVED = new Unresolved();

    /** As PigStorage writes values. */
    record Text() implements Caster {}

    /** Marks the unresolved type and schema. It follows values from relation to relation, as any caster does. */
    record Unresolved() implements Caster {}

    /** Not at all, or only to the given kinds, as text. The help says what to do instead. */
    record Limited(Set<Kind> allowed, String help) implements Caster {}

    /** By a user's own code, which the engine knows how to call. Equal ones read alike. */
    non-sealed interface Foreign extends Caster {}
}
