package org.apache.pig;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Characters;

/** A class's name with the arguments of its constructor, and for an overload the schema of its input. */
public class FuncSpec implements Serializable, Cloneable {
    private static final long serialVersionUID = 1;

    private String className;
    private String @Nullable [] arguments;
    private @Nullable Schema input;

    public FuncSpec(String className, String argument) {
        this(className, new String[] {argument});
    }

    public FuncSpec(String className, String @Nullable [] arguments) {
        this(className, arguments, null);
    }

    public FuncSpec(String className, String @Nullable [] arguments, @Nullable Schema input) {
        this.className = className;
        this.arguments = arguments;
        this.input = input;
    }

    /** Reads text such as {@code a.B('x', 'y')}. */
    public FuncSpec(String text) {
        this(text, (Schema) null);
    }

    public FuncSpec(String text, @Nullable Schema input) {
        this(getClassNameFromSpec(text), null, input);
        List<String> given = parseArguments(getArgStringFromSpec(text));
        arguments = given.isEmpty() ? null : given.toArray(new String[0]);
    }

    public static String getClassNameFromSpec(String text) {
        return text.contains("(") ? text.substring(0, text.indexOf('(')) : text;
    }

    public static String getArgStringFromSpec(String text) {
        return text.contains("(") ? text.substring(text.indexOf('(') + 1) : "";
    }

    /** The texts between single quotes, with their escapes as they stand. */
    public static List<String> parseArguments(String text) {
        List<String> found = new ArrayList<>();
        int start = text.indexOf('\'');
        while (start >= 0) {
            int end = Characters.quoteEnd(text, start, true);
            if (end < 0) {
                break;
            }
            found.add(text.substring(start + 1, end - 1));
            start = text.indexOf('\'', end);
        }
        return found;
    }

    public String getClassName() {
        return className;
    }

    public void setClassName(String className) {
        this.className = className;
    }

    public String @Nullable [] getCtorArgs() {
        return arguments;
    }

    public void setCtorArgs(String @Nullable [] arguments) {
        this.arguments = arguments;
    }

    public @Nullable Schema getInputArgsSchema() {
        return input;
    }

    public void setInputArgsSchema(@Nullable Schema input) {
        this.input = input;
    }

    @Override
    public String toString() {
        return arguments == null || arguments.length == 0
                ? className
                : className + "('" + String.join("','", arguments) + "')";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FuncSpec spec
                && className.equals(spec.className)
                && Arrays.equals(arguments, spec.arguments)
                && Schema.equals(input, spec.input, false, true);
    }

    @Override
    public int hashCode() {
        return 31 * className.hashCode() + Arrays.hashCode(arguments);
    }

    @Override
    public FuncSpec clone() throws CloneNotSupportedException {
        return new FuncSpec(
                className, arguments == null ? null : arguments.clone(), input == null ? null : input.clone());
    }
}
