package trotter.formats.orc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.TimeZone;
import org.apache.orc.DataReader;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunkList;
import org.apache.orc.impl.InStream;

/**
 * Reads a stripe for the library, so that its timestamps keep their moments.
 *
 * <p>A stripe names its writer's zone, and counts the seconds since 2015 began there. The library turns those into clock
 * times, which lose the moment in the hour that clocks repeat. So it is given the fixed offset that the zone then had.
 */
final class WriterZone implements DataReader {
    private final DataReader file;
    private TimeZone zone = TimeZone.getDefault();
    private long fixedMillis;

    WriterZone(DataReader file) {
        this.file = file;
    }

    /** The moment of a timestamp that the library has read from the stripe. */
    long moment(long read) {
        return read - fixedMillis;
    }

    /** How far the writer's clock was ahead of UTC at a moment. */
    int offset(long moment) {
        return zone.getOffset(moment);
    }

    @Override
    public OrcProto.StripeFooter readStripeFooter(StripeInformation stripe) throws IOException {
        OrcProto.StripeFooter footer = file.readStripeFooter(stripe);
        // The first writers named no zone, and their files are read in that of the machine.
        zone = footer.getWriterTimezone().isEmpty()
                ? TimeZone.getDefault()
                : TimeZone.getTimeZone(footer.getWriterTimezone());
        ZoneOffset fixed =
                LocalDate.of(2015, 1, 1).atStartOfDay(zone.toZoneId()).getOffset();
        fixedMillis = fixed.getTotalSeconds() * 1000L;
        return footer.toBuilder()
                .setWriterTimezone(TimeZone.getTimeZone(fixed).getID())
                .build();
    }

    @Override
    public void open() throws IOException {
        file.open();
    }

    @Override
    public BufferChunkList readFileData(BufferChunkList ranges, boolean direct) throws IOException {
        return file.readFileData(ranges, direct);
    }

    @Override
    public boolean isTrackingDiskRanges() {
        return false;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public void releaseBuffer(ByteBuffer untracked) {}

    @Override
    public void releaseAllBuffers() {}

    /** The library reads through a clone, and each stripe has an instance of its own already. */
    @Override
    public DataReader clone() {
        return this;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    @Override
    public InStream.StreamOptions getCompressionOptions() {
        return file.getCompressionOptions();
    }
}
