package trotter.language.type;

import java.io.Serializable;
import java.util.Set;

/** How the bytes from one loader are read when they are cast. */
public sealed interface Caster extends Serializable {
    Caster TEXT = new Text();
    Caster UNRESOLVED = new Unresolved();

    /** The bytes are text, as PigStorage writes it. */
    record Text() implements Caster {}

    /** Marks the unresolved type and schema. It follows values from relation to relation, as any caster does. */
    record Unresolved() implements Caster {}

    /** The bytes can be cast only to the given kinds, and are then read as text. The help says what to do for other kinds. */
    record Limited(Set<Kind> allowed, String help) implements Caster {}

    /** A user's own code reads the bytes. Two casters that are equal read them in the same way. */
    non-sealed interface Foreign extends Caster {}
}
