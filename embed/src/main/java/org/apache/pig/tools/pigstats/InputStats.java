package org.apache.pig.tools.pigstats;

/** What one LOAD read. */
public final class InputStats {
    private final String location;
    private final long bytes;
    private final long records;
    private final boolean successful;

    public InputStats(String location, long bytes, long records, boolean successful) {
        this.location = location;
        this.bytes = bytes;
        this.records = records;
        this.successful = successful;
    }

    /** The last part of the location. */
    public String getName() {
        return lastPart(location);
    }

    static String lastPart(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    public String getLocation() {
        return location;
    }

    public long getBytes() {
        return bytes;
    }

    public long getNumberRecords() {
        return records;
    }

    public boolean isSuccessful() {
        return successful;
    }

    public String getDisplayString() {
        return (successful ? "read " + records + " rows" : "read nothing") + " from '" + location + "'\n";
    }
}
