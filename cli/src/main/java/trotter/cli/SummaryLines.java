package trotter.cli;

import trotter.formats.BuiltinFormat;
import trotter.language.plan.Sink;
import trotter.session.outcome.JobReport;
import trotter.session.outcome.Quantities;

/** Sums up a script, or a piece of input: what it read and stored, and how long that took. */
final class SummaryLines {
    private final StringBuilder transfers = new StringBuilder();
    private long spilledBytes;
    private int warnings;
    private boolean failed;

    void failed() {
        failed = true;
    }

    void warned() {
        warnings++;
    }

    void jobEnded(JobReport job) {
        for (JobReport.RowCount input : job.read()) {
            transfers.append("read   " + Quantities.of(input.rows(), "row") + " from '" + input.location() + "'\n");
        }
        for (JobReport.RowCount output : job.stored()) {
            transfers.append("stored " + Quantities.of(output.rows(), "row") + " in '" + output.location() + "'\n");
        }
        for (JobReport.Result result : job.results()) {
            if (result.failure() != null && result.sink().action() instanceof Sink.Store store) {
                // Only the built-in formats are sure to leave nothing. A database keeps the rows that it was sent.
                transfers.append((BuiltinFormat.has(store.storer().name()) ? "stored nothing in '" : "did not finish '")
                        + store.location().written() + "', because its STORE failed\n");
            }
        }
        spilledBytes += job.spilledBytes();
    }

    /** Empty if nothing was read or written. */
    String text(long nanos) {
        if (transfers.isEmpty()) {
            return "";
        }
        long hundredths = Math.round(nanos / 1e7);
        String seconds = hundredths / 100 + "." + hundredths / 10 % 10 + hundredths % 10;
        long megabytes = spilledBytes >> 20;
        return transfers + (failed ? "failed after " : "done in ") + seconds + " s"
                + (warnings > 0 ? ", with " + Quantities.of(warnings, "warning") : "")
                + (megabytes > 0 ? "; " + Quantities.grouped(megabytes) + " MB spilled to disk" : "") + "\n";
    }
}
