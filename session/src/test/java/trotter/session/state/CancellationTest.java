package trotter.session.state;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class CancellationTest {
    private final Cancellation cancellation = new Cancellation();

    @Test
    void aFailureAfterARequestIsTheCancellation() {
        assertThatThrownBy(() -> failAfter(cancellation::request)).isInstanceOf(CancellationException.class);
    }

    @Test
    void anyOtherFailureIsPassedOn() {
        assertThatThrownBy(() -> failAfter(() -> {})).hasMessage("the cluster stopped");
    }

    private void failAfter(Runnable event) {
        cancellation.during(
                () -> {
                    event.run();
                    throw new IllegalStateException("the cluster stopped");
                },
                () -> {});
    }
}
