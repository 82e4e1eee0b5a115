import java.io.IOException;
import java.net.InetAddress;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.pig.FilterFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;

/** Keeps every row. The first attempt to get well into its rows writes its host's name in a file, and fails or waits. */
public class Unlucky extends FilterFunc {
    private static final int CALLS = 3000;

    private final Path note;
    private final String trouble;
    private int calls;

    /** @param trouble "fail", or how many seconds to wait */
    public Unlucky(String note, String trouble) {
        this.note = new Path(note);
        this.trouble = trouble;
    }

    @Override
    public Boolean exec(Tuple input) throws IOException {
        if (++calls == CALLS && isFirst()) {
            if (trouble.equals("fail")) {
                throw new IOException("this attempt is unlucky");
            }
            try {
                Thread.sleep(Long.parseLong(trouble) * 1000);
            } catch (InterruptedException killed) {
                throw new IOException(killed);
            }
        }
        return true;
    }

    private boolean isFirst() throws IOException {
        try (FSDataOutputStream out =
                note.getFileSystem(UDFContext.getUDFContext().getJobConf()).create(note, false)) {
            out.writeBytes(InetAddress.getLocalHost().getHostName());
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }
}
