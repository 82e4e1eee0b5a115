import java.io.IOException;
import java.util.Locale;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** The part of an address after its comma, in capitals. */
public class Region extends EvalFunc<String> {
    @Override
    public String exec(Tuple input) throws IOException {
        String address = (String) input.get(0);
        return address.substring(address.indexOf(',') + 1).toUpperCase(Locale.ROOT);
    }
}
