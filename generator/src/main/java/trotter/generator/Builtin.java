package trotter.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a static method a built-in function. Methods that share a name are its overloads. The return type gives the
 * style:
 *
 * <ul>
 *   <li>An {@code Accumulator} makes an aggregate.
 *   <li>A {@code Vector} makes a function of a whole {@code Batch} of arguments.
 *   <li>Anything else makes a function of one row. Its arguments and result are primitives, boxed values or {@code
 *       Slice}s, and it may fill and return {@code Pieces}. A null argument gives null without a call, unless the
 *       parameter is {@code @Nullable}. It refuses a value by throwing {@code IllegalArgumentException}.
 * </ul>
 *
 * <p>In any style a parameter may also be the {@code CallSite}, a {@link PerCall} helper or one of the {@link
 * #options}. An aggregate may ask for the {@code Kind} of the values that its {@link Form} folds.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Builtin {
    String name();

    /** Another name for the function, under which only this method's overloads are found. */
    String also() default "";

    /** The signatures, where the method's own does not tell them. */
    Form[] forms() default {};

    /**
     * The arguments of DEFINE, each {@code name} or {@code name=fallback}; the last may be {@code name...}. A boolean or
     * String parameter of that name receives the value.
     */
    String[] options() default {};

    /** The kind of the result, where the return type does not tell it; {@code null} if the arguments decide it. */
    String returns() default "";

    /**
     * A method beside this one that gives the result's {@code Field}. It takes the arguments' {@code Schema}, and the
     * list of options if it wants them, and may refuse them.
     */
    String schema() default "";

    /** Whether it can fail or warn on values of the declared types. */
    boolean mayFail() default false;

    /** Whether equal arguments give equal results. */
    boolean pure() default true;

    /** Whether Apache Pig lacks it. Any class of the user's with its name then wins, and {@code -check} notes its calls. */
    boolean addition() default false;

    String doc() default "";

    /** A DEFINE statement that the example needs. */
    String define() default "";

    /** An expression, which runs as a test. */
    String example() default "";

    /** The example's value, as DUMP prints it. */
    String gives() default "";
}
