package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.BinaryPrefixComparator;
import org.apache.hadoop.hbase.filter.FamilyFilter;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.QualifierFilter;
import org.apache.hadoop.hbase.filter.RegexStringComparator;
import org.apache.hadoop.hbase.filter.RowFilter;

/** Turns HBaseStorage's columns and options into a scan, apart from its range of keys. */
final class Scans {
    private static final int USUAL_CACHING = 100;

    /** The server tries a filter for each of these on every cell, which soon costs more than sending the cell. */
    private static final int MOST_FILTERED_COLUMNS = 16;

    private Scans() {}

    /**
     * HBase returns a row only if it returns one of its cells. So the scan keeps the columns that the script does not
     * read, or else rows would come and go with the optimiser. A filter drops their values on the server.
     */
    static Scan of(List<HBaseColumn> read, List<HBaseColumn> unread, HBaseOptions options) {
        List<HBaseColumn> listed = Stream.concat(read.stream(), unread.stream()).toList();
        Scan scan = new Scan()
                .setCaching((int) options.number("-caching", USUAL_CACHING))
                .setCacheBlocks(options.isOn("-cacheBlocks"));
        // A whole family replaces the columns that were added before it.
        listed.stream()
                .filter(column -> !column.isMap())
                .forEach(column -> scan.addColumn(column.familyBytes(), column.nameBytes()));
        listed.stream().filter(HBaseColumn::isMap).forEach(column -> scan.addFamily(column.familyBytes()));
        setTime(scan, options);
        if (options.limit("-limit") > 0) {
            scan.setLimit(options.limit("-limit"));
        }
        int perFamily = options.limit("-maxResultsPerColumnFamily");
        if (perFamily > 0) {
            scan.setMaxResultsPerColumnFamily(perFamily);
        }
        // That limit counts the cells which pass the filter, so dropping some would change which others it keeps.
        boolean projects = perFamily == 0 && read.size() <= MOST_FILTERED_COLUMNS;
        List<HBaseColumn> dropped = unread.stream()
                .filter(column -> projects && read.stream().noneMatch(column::overlaps))
                .toList();
        List<Filter> filters = new ArrayList<>();
        String regex = options.text("-regex");
        if (regex != null) {
            filters.add(new RowFilter(CompareOperator.EQUAL, new RegexStringComparator(regex)));
        }
        if (!dropped.isEmpty() || listed.stream().anyMatch(HBaseColumn::hasPrefix)) {
            filters.add(cells(listed, dropped));
        }
        return filters.isEmpty() ? scan : scan.setFilter(new FilterList(filters));
    }

    private static void setTime(Scan scan, HBaseOptions options) {
        if (options.text("-timestamp") != null) {
            scan.setTimestamp(options.number("-timestamp", 0));
            return;
        }
        try {
            scan.setTimeRange(options.number("-minTimestamp", 0), options.number("-maxTimestamp", Long.MAX_VALUE));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static Filter cells(List<HBaseColumn> listed, List<HBaseColumn> dropped) {
        FilterList any = anyOf(listed.stream().filter(column -> !dropped.contains(column)));
        if (!dropped.isEmpty()) {
            // Without a prefix, every cell of the scan is a listed one, so the first is enough to show the row.
            any.addFilter(new FilterList(
                    listed.stream().anyMatch(HBaseColumn::hasPrefix)
                            ? List.of(anyOf(dropped.stream()), new KeyOnlyFilter())
                            : List.of(new FirstKeyOnlyFilter(), anyOf(dropped.stream()), new KeyOnlyFilter())));
        }
        return any;
    }

    private static FilterList anyOf(Stream<HBaseColumn> columns) {
        FilterList any = new FilterList(FilterList.Operator.MUST_PASS_ONE);
        columns.forEach(column -> any.addFilter(new FilterList(
                new FamilyFilter(CompareOperator.EQUAL, new BinaryComparator(column.familyBytes())),
                new QualifierFilter(
                        CompareOperator.EQUAL,
                        column.isMap()
                                ? new BinaryPrefixComparator(column.nameBytes())
                                : new BinaryComparator(column.nameBytes())))));
        return any;
    }
}
