package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.pig.LoadCaster;
import org.apache.pig.StoreCaster;
import org.apache.pig.backend.hadoop.hbase.HBaseStorage.ColumnInfo;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Converts between fields and cells. What is loaded stays bytes, and what is stored goes through the caster. */
record CellValues(LoadCaster caster) {
    static final String FIELD_ORDER = "the fields are the row key, any timestamp, any tombstone, and then the columns";

    static CellValues of(HBaseOptions options) {
        String name = options.text("-caster");
        if (name == null) {
            name = UDFContext.getUDFContext()
                    .getClientSystemProps()
                    .getProperty("pig.hbase.caster", "Utf8StorageConverter");
        }
        try {
            return new CellValues((LoadCaster) PigContext.instantiateFuncFromSpec(name));
        } catch (IllegalArgumentException | ClassCastException unusable) {
            throw Diagnostic.error("HBaseStorage cannot use '" + name + "' as its caster", null)
                    .because(Diagnostic.Cause.UNKNOWN_NAME)
                    .withLabel("name Utf8StorageConverter, HBaseBinaryConverter, or a registered LoadStoreCaster")
                    .exception(unusable);
        }
    }

    static @Nullable Object fieldOf(Result row, ColumnInfo column) {
        if (!column.isColumnMap()) {
            byte[] value = row.getValue(column.getColumnFamily(), column.getColumnName());
            return value == null ? null : new DataByteArray(value);
        }
        Map<String, Object> map = new HashMap<>();
        for (Cell cell : row.rawCells()) {
            byte[] name =
                    CellUtil.matchingFamily(cell, column.getColumnFamily()) ? CellUtil.cloneQualifier(cell) : null;
            if (name != null && (column.getColumnPrefix() == null || column.hasPrefixMatch(name))) {
                map.put(
                        HBaseBinaryConverter.text(name, "the name of an HBase column"),
                        new DataByteArray(CellUtil.cloneValue(cell)));
            }
        }
        return map;
    }

    /** A map's keys are whole names, whatever the prefix. */
    void addTo(Put put, ColumnInfo column, long timestamp, @Nullable Object field) throws IOException {
        if (!column.isColumnMap()) {
            put.addColumn(column.getColumnFamily(), column.getColumnName(), timestamp, bytes(field));
        } else if (field instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                put.addColumn(
                        column.getColumnFamily(),
                        Bytes.toBytes((String) entry.getKey()),
                        timestamp,
                        bytes(entry.getValue()));
            }
        } else if (field != null) {
            throw wrongField("'" + column + "'", "a map", field);
        }
    }

    /** HBase has no null, so that is an empty value, which replaces what the cell held. */
    @SuppressWarnings("unchecked") // Every map has chararray keys.
    private byte[] bytes(@Nullable Object value) throws IOException {
        if (value == null) {
            return new byte[0];
        } else if (value instanceof DataByteArray raw) {
            return raw.get();
        }
        if (!(caster instanceof StoreCaster writer)) {
            throw Diagnostic.error(caster.getClass().getName() + " can only load", null)
                    .withLabel("for a STORE, the caster must be a LoadStoreCaster")
                    .exception();
        }
        return switch (DataType.findType(value)) {
            case DataType.BOOLEAN -> writer.toBytes((Boolean) value);
            case DataType.INTEGER -> writer.toBytes((Integer) value);
            case DataType.LONG -> writer.toBytes((Long) value);
            case DataType.FLOAT -> writer.toBytes((Float) value);
            case DataType.DOUBLE -> writer.toBytes((Double) value);
            case DataType.BIGINTEGER -> writer.toBytes((BigInteger) value);
            case DataType.BIGDECIMAL -> writer.toBytes((BigDecimal) value);
            case DataType.DATETIME -> writer.toBytes((DateTime) value);
            case DataType.MAP -> writer.toBytes((Map<String, Object>) value);
            case DataType.TUPLE -> writer.toBytes((Tuple) value);
            case DataType.BAG -> writer.toBytes((DataBag) value);
            default -> writer.toBytes((String) value);
        };
    }

    byte[] key(@Nullable Object value) throws IOException {
        byte[] key = bytes(value);
        if (key.length == 0) {
            throw Diagnostic.error("HBase cannot store a row whose key is " + (value == null ? "null" : "empty"), null)
                    .withLabel("the first field is the row key; FILTER out the rows that have none")
                    .exception();
        }
        return key;
    }

    long timestamp(@Nullable Object field) throws IOException {
        Object value = field instanceof DataByteArray raw ? caster.bytesToLong(raw.get()) : field;
        if (value instanceof DateTime time) {
            return time.getMillis();
        } else if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        throw wrongField("-includeTimestamp", "a long or a datetime", field);
    }

    boolean tombstone(@Nullable Object field) throws IOException {
        if ((field instanceof DataByteArray raw ? caster.bytesToBoolean(raw.get()) : field)
                instanceof Boolean deletes) {
            return deletes;
        }
        throw wrongField("-includeTombstone", "a boolean", field);
    }

    private static ScriptException wrongField(String taker, String wanted, @Nullable Object field) {
        return Diagnostic.error(
                        "HBaseStorage needs " + wanted + " for " + taker + ", but is given "
                                + (field == null ? "null" : "the " + DataType.findTypeName(field) + " '" + field + "'"),
                        null)
                .withNote(FIELD_ORDER)
                .exception();
    }
}
