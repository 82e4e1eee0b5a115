package trotter.compat.code;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UserCodeErrorsTest {
    private static final StackTraceElement LIBRARY =
            new StackTraceElement("org.apache.orc.Stripe", "read", "Stripe.java", 1);
    private static final StackTraceElement ENGINE = new StackTraceElement("trotter.engine.Step", "run", "Step.java", 2);
    private static final StackTraceElement FUNCTION = new StackTraceElement("my.Function", "exec", "Function.java", 3);
    private static final StackTraceElement CALL =
            new StackTraceElement(UserCodeContext.class.getName(), "call", "UserCodeContext.java", 4);

    @Test
    void aLibraryIsNoFunctionOfTheUsers() {
        assertThat(place(LIBRARY, ENGINE)).isNull();
        assertThat(place(LIBRARY, FUNCTION, CALL, ENGINE)).isEqualTo("my.Function.exec(Function.java:3)");
    }

    private static String place(StackTraceElement... stack) {
        OutOfMemoryError error = new OutOfMemoryError();
        error.setStackTrace(stack);
        return UserCodeErrors.place(error);
    }
}
