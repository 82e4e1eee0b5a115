package trotter.formats.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.StreamCommand;
import trotter.engine.task.Resources;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.formats.format.StreamFormat;
import trotter.formats.format.StreamFormat.LineChunk;
import trotter.formats.process.ProcessGroup;
import trotter.formats.process.ProcessPipes;
import trotter.formats.process.StandardErrorTail;
import trotter.formats.text.RecordChunks;
import trotter.language.plan.Command;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** One task's copy of a command. Other threads only move bytes: rows are printed, parsed and passed on by the task's own. */
final class CommandRun implements StreamCommand.Run {
    /** Several pieces wait for the command at once, so they are small. */
    private static final int PIECE_BYTES = 1 << 18;

    private final ShellCommand shellCommand;
    private final Command command;
    private final TaskContext task;
    private final Predicate<Batch> results;
    private final BiConsumer<Batch, TextBuffer> printer;
    private final StreamFormat.LineParser parser;
    private final TextBuffer text = new TextBuffer();
    private final Resources resources = new Resources();
    private final CommandFolder folder;
    private final ProcessGroup group;
    private @Nullable OutputStream inputFile;
    private @Nullable Child child;
    private boolean over;

    private record Child(Process process, ProcessPipes<LineChunk> pipes, StandardErrorTail stderr) {}

    /** A step of the run, which returns false if the run is over. */
    private interface CommandAction {
        boolean run() throws IOException, InterruptedException;
    }

    CommandRun(ShellCommand shellCommand, TaskContext task, Predicate<Batch> results) {
        this.shellCommand = shellCommand;
        this.command = shellCommand.command();
        this.task = task;
        this.results = results;
        printer = shellCommand.input().printer(shellCommand.schema(), shellCommand.span(), task);
        parser = shellCommand.output().parser(shellCommand.span(), task);
        task.resources().onClose(resources::close);
        try {
            folder = new CommandFolder(shellCommand);
            group = new ProcessGroup(folder.scratch());
            resources.onClose(group::close);
            folder.fill();
            if (command.input().file() != null) {
                inputFile = owned(Files.newOutputStream(
                        folder.path().resolve(command.input().file())));
            }
        } catch (IOException failure) {
            throw cannotRun(failure);
        }
    }

    @Override
    public boolean write(Batch rows) {
        return rows.inPieces(this::writePiece);
    }

    private boolean writePiece(Batch rows) {
        if (rows.isHuge()) {
            TextBuffer passing = new TextBuffer(
                    (data, from, length) -> perform(() -> send(Arrays.copyOfRange(data, from, from + length))));
            printer.accept(rows, passing);
            passing.flush();
            return !over;
        }
        return perform(() -> {
            text.clear();
            printer.accept(rows, text);
            boolean wanted = true;
            for (int from = 0; wanted && from < text.size(); from += PIECE_BYTES) {
                wanted = send(Arrays.copyOfRange(text.array(), from, Math.min(text.size(), from + PIECE_BYTES)));
            }
            return wanted;
        });
    }

    private boolean send(byte[] bytes) throws IOException, InterruptedException {
        if (inputFile != null) {
            inputFile.write(bytes);
            return true;
        }
        ProcessPipes<LineChunk> pipes = child().pipes();
        for (LineChunk lines = pipes.offer(bytes); lines != null; lines = pipes.offer(bytes)) {
            if (!parser.parse(lines, results)) {
                return false;
            }
        }
        return !pipes.isRefused() || complete();
    }

    @Override
    public void finish() {
        perform(this::complete);
    }

    private boolean perform(CommandAction step) {
        boolean goesOn = false;
        try {
            goesOn = !over && step.run();
            return goesOn;
        } catch (IOException failure) {
            throw cannotRun(failure);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            if (!goesOn) {
                over = true;
                resources.close();
            }
        }
    }

    /** Takes the rest of the output, as far as it is wanted. The run never goes on after this. */
    private boolean complete() throws IOException, InterruptedException {
        if (inputFile != null) {
            inputFile.close();
        }
        Child running = child();
        running.pipes().endInput();
        for (LineChunk lines = running.pipes().take();
                lines != null;
                lines = running.pipes().take()) {
            if (!parser.parse(lines, results)) {
                return false;
            }
        }
        int status = running.process().waitFor();
        IOException unlogged = running.stderr().await();
        if (status != 0) {
            throw StandardErrorTail.failure(
                    running.stderr()
                            .explain(shellCommand.who(), status, shellCommand.span())
                            .withLabel(advice(status)),
                    status);
        } else if (unlogged != null && command.errorFolder() != null) {
            throw unlogged;
        }
        if (command.output().file() != null) {
            readOutput(command.output().file());
        }
        folder.keepResults(task);
        return false;
    }

    private void readOutput(String name) throws IOException {
        Path file = folder.path().resolve(name);
        if (!Files.exists(file)) {
            throw Diagnostic.error(shellCommand.who() + " did not write its OUTPUT '" + name + "'", shellCommand.span())
                    .withLabel("if it prints its rows, write OUTPUT(stdout)")
                    .exception();
        }
        try (InputStream in = Files.newInputStream(file)) {
            ProcessPipes.OutputReader<LineChunk> source = lines(in);
            LineChunk lines = source.next();
            while (lines != null && parser.parse(lines, results)) {
                lines = source.next();
            }
        }
    }

    private Child child() throws IOException {
        if (child == null) {
            OutputStream log = log();
            // If the rows come in a file, the command's standard output is only a log.
            String line = (command.output().file() == null ? "" : "exec >&2; ") + command.line();
            Process process = group.start(
                    List.of("bash", "-c", line),
                    folder.path(),
                    shellCommand.environment(folder.path(), task.settings()));
            child = new Child(
                    process,
                    new ProcessPipes<>(process, lines(process.getInputStream())),
                    new StandardErrorTail(process, log));
            resources.onClose(child.pipes()::close);
        }
        return child;
    }

    private OutputStream log() throws IOException {
        if (command.errorFolder() == null || shellCommand.store() == null || task.number() >= command.errorLimit()) {
            return shellCommand.processEnvironment().errors();
        }
        return owned(ShellCommand.create(shellCommand.store(), "_logs/" + command.errorFolder(), task));
    }

    private ProcessPipes.OutputReader<LineChunk> lines(InputStream in) {
        RecordChunks chunks = RecordChunks.ofPipe(in, task.settings());
        return () -> chunks.next() ? new LineChunk(chunks.data(), chunks.from(), chunks.to()) : null;
    }

    private OutputStream owned(OutputStream file) {
        resources.onClose(() -> {
            try {
                file.close();
            } catch (IOException failure) {
                throw cannotRun(failure);
            }
        });
        return file;
    }

    private @Nullable String advice(int status) {
        return switch (status) {
            case 126 -> "it is not executable: run chmod +x on it, or name its interpreter";
            case 127 -> "the shell found no such program: SHIP it, or give its path";
            default ->
                status == 1 && command.line().contains("grep")
                        ? "grep also exits with 1 when no line matches; to allow that, end it with: || true"
                        : null;
        };
    }

    private ScriptException cannotRun(IOException failure) {
        Diagnostic error = failure instanceof RecordChunks.TooLong
                ? Diagnostic.error(
                                shellCommand.who() + " printed a line longer than "
                                        + task.settings().text(Setting.RECORD_BYTES) + " bytes",
                                shellCommand.span())
                        .withNote("if it really is that long, raise " + Setting.RECORD_BYTES.key())
                : Diagnostic.error(
                        "cannot run " + shellCommand.who() + ": " + failure.getMessage(), shellCommand.span());
        return error.exception(failure);
    }
}
