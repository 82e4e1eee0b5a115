package trotter.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TaskPiecesTest {
    @Test
    void aPieceCountsWhileItIsReadAndNeverForMoreThanItsSize() {
        Progress progress = new Progress();
        TaskPieces pieces = new TaskPieces(new AtomicInteger(), 2, new long[] {100, 50}, 2, progress);
        assertThat(pieces.next()).isZero();
        pieces.reached(30);
        assertThat(progress.doneBytes()).isEqualTo(60);
        pieces.reached(130);
        assertThat(progress.doneBytes()).isEqualTo(200);
        assertThat(pieces.next()).isOne();
        assertThat(pieces.next()).isNegative();
        assertThat(progress.doneBytes()).isEqualTo(300);
    }
}
