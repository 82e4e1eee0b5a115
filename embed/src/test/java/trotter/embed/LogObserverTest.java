package trotter.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import org.apache.log4j.Appender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;
import org.junit.jupiter.api.Test;

class LogObserverTest {
    @Test
    void aNoteReachesTheProgramsLog() {
        StringWriter text = new StringWriter();
        Appender appender = new WriterAppender(new SimpleLayout(), text);
        Logger log = Logger.getLogger("org.apache.pig.PigServer");
        log.setLevel(Level.INFO);
        log.addAppender(appender);
        try {
            new StatsCollector(null).noted("the rest is in the logs");
        } finally {
            log.removeAppender(appender);
            log.setLevel(null);
        }
        assertThat(text.toString()).isEqualTo("INFO - the rest is in the logs\n");
    }
}
