package trotter.report;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Random;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.report.model.RunSummary;
import trotter.report.page.HtmlReport;

/**
 * A file that {@code -report} names. It is written atomically, and replaces only an empty file or an earlier report.
 */
record ReportFile(String written, Path path, boolean json) {
    /** Both formats start with a marker that fits in this many bytes. */
    private static final int HEAD_BYTES = 128;

    /** Refuses a file that could not be written later. */
    static ReportFile open(String written, Path folder) {
        String name = written.toLowerCase(Locale.ROOT);
        if (!name.endsWith(".html") && !name.endsWith(".htm") && !name.endsWith(".json")) {
            throw refusal(written, "its name must end in .html or .json");
        }
        if (written.contains("://")) {
            throw refusal(written, "it must be a path on this machine");
        }
        try {
            Path path = folder.resolve(written);
            if (!Files.isDirectory(path.resolveSibling("."))) {
                throw refusal(written, "its folder does not exist");
            }
            ReportFile file =
                    new ReportFile(written, Files.exists(path) ? path.toRealPath() : path, name.endsWith(".json"));
            file.checkReplaceable();
            Files.delete(Files.createFile(file.temporary()));
            return file;
        } catch (IOException failure) {
            throw refusal(written, failure);
        }
    }

    /** Throws if the report would overwrite this file, which the run reads. */
    void checkIsNot(Path read) {
        try {
            if (Files.exists(path) && Files.exists(read) && Files.isSameFile(path, read)) {
                throw refusal(written, "the run reads that file");
            }
        } catch (IOException failure) {
            throw refusal(written, failure);
        }
    }

    void write(RunSummary run) {
        Path temporary = temporary();
        try {
            try {
                Files.write(
                        temporary,
                        (json ? JsonReport.of(run) : HtmlReport.of(run)).getBytes(StandardCharsets.UTF_8),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.SYNC);
                checkReplaceable();
                if (Files.exists(path)) {
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(path));
                }
                Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException failure) {
            throw refusal(written, failure);
        }
    }

    private void checkReplaceable() throws IOException {
        if (Files.exists(path) && !(Files.isRegularFile(path) && isEmptyOrReport())) {
            throw refusal(written, "something that is not an earlier report has that name");
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new AccessDeniedException(written);
        }
    }

    private boolean isEmptyOrReport() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8);
            return head.isEmpty() || head.startsWith(json ? JsonReport.START : HtmlReport.START);
        }
    }

    /** Where the report is written before it is renamed. The leading dot hides it from LOAD. */
    private Path temporary() {
        return path.resolveSibling(".report-" + Long.toHexString(new Random().nextLong()));
    }

    private static ScriptException refusal(String written, IOException failure) {
        return refusal(
                written,
                failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage()));
    }

    private static ScriptException refusal(String written, String reason) {
        return Diagnostic.error("cannot write the report '" + written + "': " + reason, null)
                .exception();
    }
}
