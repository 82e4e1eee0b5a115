package org.apache.pig.tools.pigstats;

import java.io.IOException;
import java.util.Iterator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** What one STORE wrote. */
public final class OutputStats {
    /** Trotter's way of reading an output back. */
    public interface Rows {
        Iterator<Tuple> open() throws IOException;
    }

    private final String location;
    private long bytes;
    private long records;
    private boolean successful;
    private @Nullable POStore store;
    private @Nullable Rows rows;

    public OutputStats(String location, long bytes, long records, boolean successful) {
        this.location = location;
        this.bytes = bytes;
        this.records = records;
        this.successful = successful;
    }

    /** The last part of the location. */
    public String getName() {
        return InputStats.lastPart(location);
    }

    public String getLocation() {
        return location;
    }

    public long getBytes() {
        return bytes;
    }

    public void setBytes(long bytes) {
        this.bytes = bytes;
    }

    public long getRecords() {
        return records;
    }

    public void setRecords(long records) {
        this.records = records;
    }

    public long getNumberRecords() {
        return records;
    }

    public boolean isSuccessful() {
        return successful;
    }

    public void setSuccessful(boolean successful) {
        this.successful = successful;
    }

    public @Nullable String getFunctionName() {
        return store == null ? null : store.getSFile().getFuncSpec().getClassName();
    }

    public @Nullable String getAlias() {
        return store == null ? null : store.getAlias();
    }

    public @Nullable POStore getPOStore() {
        return store;
    }

    public void setPOStore(POStore store) {
        this.store = store;
    }

    public void readWith(Rows rows) {
        this.rows = rows;
    }

    public String getDisplayString() {
        return (successful ? "stored " + records + " rows" : "stored nothing") + " in '" + location + "'\n";
    }

    /** The stored rows, as the storer reads them back. */
    public Iterator<Tuple> iterator() throws IOException {
        if (rows == null || !successful) {
            throw new IOException("there are no rows to read, because nothing was stored in '" + location + "'");
        }
        return rows.open();
    }
}
