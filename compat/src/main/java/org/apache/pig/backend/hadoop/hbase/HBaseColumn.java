package org.apache.pig.backend.hadoop.hbase;

import java.nio.charset.StandardCharsets;

/**
 * One entry in HBaseStorage's list of columns.
 *
 * @param name of the one column, or else what the names in the map start with, which may be nothing
 */
record HBaseColumn(String family, String name, boolean isMap) {
    static HBaseColumn parse(String written) {
        String[] parts = written.split(":", 2);
        String name = parts.length == 1 ? "" : parts[1];
        boolean starred = name.endsWith("*");
        return new HBaseColumn(
                parts[0], starred ? name.substring(0, name.length() - 1) : name, starred || name.isEmpty());
    }

    byte[] familyBytes() {
        return family.getBytes(StandardCharsets.UTF_8);
    }

    byte[] nameBytes() {
        return name.getBytes(StandardCharsets.UTF_8);
    }

    boolean hasPrefix() {
        return isMap && !name.isEmpty();
    }

    /** Whether some cell may belong to both. */
    boolean overlaps(HBaseColumn other) {
        return family.equals(other.family) && (holds(other.name) || other.holds(name));
    }

    private boolean holds(String column) {
        return isMap ? column.startsWith(name) : column.equals(name);
    }
}
