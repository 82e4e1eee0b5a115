package trotter.generator;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One signature of a {@link Builtin}. */
@Target({})
@Retention(RetentionPolicy.SOURCE)
public @interface Form {
    /**
     * The parameters, as in {@code "int count, bag rows"}. A type is a kind, {@code any}, or a bag of one field such as
     * {@code {(int)}}. A last name that ends in {@code ...} takes any number of arguments.
     */
    String takes();

    String returns() default "";

    /** A further name for this form alone. Under it, the type of a bag's field is checked only as the job runs. */
    String also() default "";

    boolean mayFail() default false;

    Reads reads() default Reads.EVERY_FIELD;

    /** What a function needs from the rows of its bag. */
    enum Reads {
        EVERY_FIELD,
        FIRST_FIELD,
        NO_FIELD
    }
}
