package trotter.bench;

import io.trino.tpch.LineItemColumn;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Writes each TPC-H table as {@code NAME.tbl}, in the format of TPC's own generator: a bar ends each field. */
record TpchGenerator(double scale) {
    /** This makes a part of the largest table about 8 MB. */
    private static final int PARTS_PER_SCALE = 100;

    /** So many parts are made in parallel and held in memory, and then written in order. */
    private static final int PARTS_AT_ONCE = 16;

    void writeTo(Path folder) throws IOException {
        int parts = (int) Math.ceil(scale * PARTS_PER_SCALE);
        for (TpchTable<?> table : TpchTable.getTables()) {
            try (OutputStream out = Files.newOutputStream(folder.resolve(table.getTableName() + ".tbl"))) {
                for (int done = 0; done < parts; done += PARTS_AT_ONCE) {
                    List<byte[]> texts = IntStream.rangeClosed(done + 1, Math.min(parts, done + PARTS_AT_ONCE))
                            .parallel()
                            .mapToObj(part -> text(table, part, parts))
                            .toList();
                    for (byte[] text : texts) {
                        out.write(text);
                    }
                }
            }
        }
    }

    /** The rows' own {@code toLine} gives the same text, but is slow because it calls {@code String.format}. */
    private <R extends TpchEntity> byte[] text(TpchTable<R> table, int part, int parts) {
        StringBuilder text = new StringBuilder();
        for (R row : table.createGenerator(scale, part, parts)) {
            for (TpchColumn<R> column : table.getColumns()) {
                text.append(value(row, column)).append('|');
            }
            text.append('\n');
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static <R extends TpchEntity> Object value(R row, TpchColumn<R> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(row);
            case INTEGER -> column.getInteger(row);
            case VARCHAR -> column.getString(row);
            case DATE -> LocalDate.ofEpochDay(column.getDate(row));
            case DOUBLE ->
                column.equals(LineItemColumn.QUANTITY)
                        ? BigDecimal.valueOf(Math.round(column.getDouble(row)))
                        : BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
        };
    }
}
