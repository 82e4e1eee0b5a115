import java.io.IOException;
import java.net.URI;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.PigStatusReporter;

/** Gives its argument, and counts its calls. Like jars from the time of Java 8, it reflects into the JDK. */
public class Counted extends EvalFunc<Integer> {
    public Counted() throws NoSuchFieldException {
        URI.class.getDeclaredField("string").setAccessible(true);
    }

    @Override
    public Integer exec(Tuple input) throws IOException {
        PigStatusReporter.getInstance().incrCounter("check", "calls", 1);
        return (Integer) input.get(0);
    }
}
