package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The runner itself: it must not pass what it should fail. */
class TrialTest {
    private static final String SORTED = """
            --- file in
            2
            1
            --- script
            a = LOAD 'in' AS (n:int);
            b = ORDER a BY n;
            """;

    private static List<String> problems(Mode mode, String text) {
        return new Trial(Case.parse("test", "name\n" + text), mode).problems();
    }

    private static List<String> canonical(Order order, String text) {
        return order.canonical(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void bagsMapsAndLinesMayComeInAnyOrderButTuplesMayNot() {
        assertThat(canonical(Order.ANY, "z\n(2,1,{(b),(a)},[y#1,x#0.30000000000000004])\n"))
                .containsExactly("(2,1,{(a),(b)},[x#0.3,y#1])", "z");
        assertThat(canonical(Order.ROWS, "z\na: {b: int,a: int}\n")).containsExactly("z", "a: {b: int,a: int}");
        assertThat(canonical(Order.EXACT, "{(b),(a)}\n")).containsExactly("{(b),(a)}");
    }

    @Test
    void damagedBytesDifferFromTheOriginal() {
        assertThat(Order.ANY.canonical(new byte[] {'a', (byte) 0xfc})).containsExactly("a\\xfc");
    }

    @Test
    void largeInputKeepsOnlyTheOrderOfAnOrder() {
        assertThat(problems(Mode.LARGE_INPUT, "order: rows\n" + SORTED + "DUMP a;\n--- stdout\n(1)\n(2)\n"))
                .isEmpty();
        assertThat(problems(Mode.LARGE_INPUT, "order: rows\n" + SORTED + "DUMP b;\n--- stdout\n(1)\n(2)\n"))
                .isEmpty();
        assertThat(problems(Mode.LARGE_INPUT, "order: rows\n" + SORTED + "DUMP b;\n--- stdout\n(2)\n(1)\n"))
                .contains("actual:");
    }

    @Test
    void anOutputWithoutASectionMustNotExist() {
        assertThat(problems(Mode.DEFAULT, "outputs: out\n" + SORTED + "STORE b INTO 'out';\n--- stdout\n"))
                .contains("actual:");
    }

    @Test
    void aMissingMessageFailsTheCase() {
        assertThat(problems(Mode.DEFAULT, "--- script\nDUMP a;\n--- stderr\nunheard of\n--- fails\n"))
                .contains("standard error lacks: unheard of");
    }
}
