package trotter.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class TpchSqlTest {
    @Test
    void dateArithmeticBecomesText() {
        assertThat(TpchSql.adapted(
                        "a <= DATE '1998-12-01' - INTERVAL '90' DAY AND (b < date('1994-01-01') + interval '1' YEAR)",
                        true))
                .isEqualTo("a <= '1998-09-02' AND (b < '1995-01-01')");
    }

    @Test
    void noQueryMakesDuckDbCastTheDatesInParquet() throws IOException {
        for (int number = 1; number <= 22; number++) {
            assertThat(TpchSql.query(number, true)).doesNotContainPattern("(?i)\\b(date|interval|extract)\\b");
        }
    }
}
