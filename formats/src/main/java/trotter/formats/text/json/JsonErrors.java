package trotter.formats.text.json;

import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.text.Loss;
import trotter.language.type.Type;

/** Hears what is wrong with the JSON that is being read. */
public interface JsonErrors {
    /**
     * Reports something about the current record.
     *
     * @param check null for an event that never stops the job
     * @param kind the same for the repeats of an event
     */
    void report(@Nullable Check check, String kind, String message, String fix);

    default void report(@Nullable Check check, String message, String fix) {
        report(check, message, message, fix);
    }

    /** @param outcome what becomes of the record if the job goes on */
    default void reportDamage(Check check, String message, String outcome, String fix) {
        report(check, message + ", so " + outcome, fix);
    }

    /**
     * Reports values of one field that their type does not hold as they are.
     *
     * @param position where the first of them is in the records' array
     */
    void lost(Loss loss, String name, Type type, int count, int position, String text);

    /** Reports values that are not UTF-8, and where the first of them is. Their bad bytes become U+FFFD. */
    default void badEncoding(String name, int count, int position, int length) {}

    /** The current record starts an object, and stops being JSON before that ends. */
    default void unclosed() {}
}
