package trotter.session.outcome;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ForwardingObserverTest {
    /** Most of an observer's methods have defaults, so the compiler would not miss a new one. */
    @Test
    void everyMethodIsPassedOn() {
        assertThat(ForwardingObserver.class.getDeclaredMethods())
                .extracting(Method::getName)
                .containsAll(Arrays.stream(Observer.class.getDeclaredMethods())
                        .map(Method::getName)
                        .toList());
    }
}
