package trotter.lint;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a relation, a bag or a tuple holds an accidental order.
 *
 * @param accidental whether its own rows are in one
 * @param fields by position
 * @param rest for each later field; null if those hold none
 */
@SuppressWarnings("ReferenceEquality") // The two constants are known by identity.
record AccidentalOrder(
        boolean accidental,
        List<AccidentalOrder> fields,
        @Nullable AccidentalOrder rest) {
    static final AccidentalOrder NONE = new AccidentalOrder(false, List.of(), null);

    /** A value that holds such an order in some unknown place. */
    static final AccidentalOrder ANYWHERE = new AccidentalOrder(true, List.of(), null);

    AccidentalOrder field(int index) {
        return this == ANYWHERE
                ? this
                : index < fields.size() ? fields.get(index) : Objects.requireNonNullElse(rest, NONE);
    }

    boolean isNone() {
        return this == NONE;
    }

    /** What may be in a field whose position is not known. */
    AccidentalOrder anyField() {
        return fields.stream().reduce(field(fields.size()), AccidentalOrder::or);
    }

    AccidentalOrder or(AccidentalOrder other) {
        if (this == NONE || other == ANYWHERE || this == other) {
            return other;
        } else if (other == NONE || this == ANYWHERE) {
            return this;
        }
        int width = Math.max(fields.size(), other.fields.size());
        return of(
                accidental || other.accidental,
                IntStream.range(0, width)
                        .mapToObj(i -> field(i).or(other.field(i)))
                        .toList(),
                field(width).or(other.field(width)));
    }

    AccidentalOrder with(boolean accidentalRows) {
        return of(accidentalRows, fields, field(fields.size()));
    }

    /** Gives NONE itself if there is no such order anywhere. */
    static AccidentalOrder of(boolean accidental, List<AccidentalOrder> fields, AccidentalOrder rest) {
        return !accidental && rest == NONE && fields.stream().allMatch(field -> field == NONE)
                ? NONE
                : new AccidentalOrder(accidental, fields, rest);
    }
}
