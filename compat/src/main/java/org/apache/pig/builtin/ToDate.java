package org.apache.pig.builtin;

import java.io.IOException;
import java.util.Objects;
import org.apache.pig.data.Tuple;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.compat.adapter.BuiltinCall;
import trotter.compat.adapter.BuiltinFunction;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigValues;
import trotter.engine.text.DateTimeText;

/** The function of that name, and its way of reading ISO 8601 text. */
public class ToDate extends BuiltinFunction<DateTime> {
    public ToDate() {
        super(new BuiltinCall("ToDate"));
    }

    @Override
    public @Nullable DateTime exec(Tuple input) throws IOException {
        return super.exec(input);
    }

    /** @throws IllegalArgumentException if the text is no datetime */
    public static DateTime extractDateTime(String text) {
        return (DateTime) Objects.requireNonNull(PigValues.toPig(
                DateTimeText.parse(text, UserCodeContext.currentTask().zone())));
    }

    public static DateTimeZone extractDateTimeZone(String text) {
        return extractDateTime(text).getZone();
    }
}
