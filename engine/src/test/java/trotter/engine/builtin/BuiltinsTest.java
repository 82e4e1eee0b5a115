package trotter.engine.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static trotter.language.type.SimpleType.CHARARRAY;
import static trotter.language.type.SimpleType.INT;
import static trotter.language.type.SimpleType.LONG;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import trotter.engine.builtin.call.Overload;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.language.catalog.Binding;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

class BuiltinsTest {
    @Test
    void anUnknownNameGetsTheFix() {
        assertThat(mistake(() -> Calls.bind("Sum")).label()).isEqualTo("did you mean 'SUM'?");
        assertThat(mistake(() -> Calls.bind("length")).label()).isEqualTo("in Pig Latin, write SIZE(value)");
        assertThat(mistake(() -> Calls.bind("org.apache.pig.builtin.HiveUDF")).message())
                .startsWith("HiveUDF is not supported");
    }

    @Test
    void wrongArgumentsGetTheSignaturesAndTheFix() {
        Diagnostic narrowing = mistake(() -> Calls.bind("SUBSTRING", CHARARRAY, INT, LONG));
        assertThat(narrowing.message()).isEqualTo("SUBSTRING cannot take (chararray, int, long)");
        assertThat(narrowing.label()).isEqualTo("cast argument 3 with (int)");
        assertThat(narrowing.notes()).containsExactly("SUBSTRING(text: chararray, start: int, end: int) -> chararray");
        assertThat(mistake(() -> Calls.bind("SUM", INT)).label()).contains("GROUP");
        assertThat(mistake(() -> Calls.bind("ToDate", ByteArrayType.TEXT)).label())
                .contains("(chararray)");
    }

    @Test
    void aFailureNamesTheFunctionAndItsArguments() {
        Diagnostic failure =
                mistake(() -> Calls.call("ToDate", List.of(Tuple.of("2024", "yyyy"), Tuple.of("soon", "yyyy"))));
        assertThat(failure.message()).startsWith("ToDate failed");
        assertThat(failure.notes()).containsExactly("the call was ToDate('soon', 'yyyy')");
        assertThat(failure.span()).isSameAs(Calls.SPAN);
    }

    @Test
    void everyFormTakesColumnsOfNothingButNulls() {
        Set<String> needMore = Set.of("IsEmpty", "DIFF", "TOMAP", "KEYSET", "PluckTuple", "BuildBloom");
        for (String name : BuiltinIndex.names()) {
            for (Overload overload : BuiltinIndex.find(name).overloads()) {
                Type[] types = overload.signature().parameters().stream()
                        .map(parameter -> Objects.requireNonNullElse(parameter.type(), INT))
                        .toArray(Type[]::new);
                if (types.length > 0 && !needMore.contains(name) && !name.startsWith("Invoke")) {
                    Binding function = Calls.bind(name, types);
                    assertThat(function.result().type().kind())
                            .as(name)
                            .isEqualTo(overload.result() == Kind.NULL ? Kind.INT : overload.result());
                    List<Object> plain = Calls.apply(
                            function,
                            Arrays.stream(types).map(type -> new NullVector(2)).toArray(Vector[]::new));
                    List<Object> boxed = Calls.apply(
                            function,
                            Arrays.stream(types)
                                    .map(type -> new ObjectVector(2, new Object[2]))
                                    .toArray(Vector[]::new));
                    assertThat(plain).as(name).hasSize(2).isEqualTo(boxed);
                }
            }
        }
    }

    @Test
    void helpShowsSignaturesAndAnExample() {
        assertThat(new Builtins().help("CBRT")).hasValue("""
                CBRT(number: double) -> double

                The cube root.

                CBRT(27.0)  -- 3.0
                """);
        assertThat(new Builtins().help("cbrt")).isEmpty();
    }

    private static Diagnostic mistake(ThrowingCallable call) {
        return catchThrowableOfType(ScriptException.class, call).diagnostics().get(0);
    }
}
