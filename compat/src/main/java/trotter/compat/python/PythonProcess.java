package trotter.compat.python;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.compat.function.FailedCall;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.formats.process.ProcessEnvironment;
import trotter.formats.process.ProcessGroup;
import trotter.formats.process.ProcessPipes;
import trotter.formats.process.StandardErrorTail;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The user's Python 3, running {@code pig_worker.py} for one file. That file describes the requests and their answers. */
final class PythonProcess implements AutoCloseable {
    /** Messages move to descriptors 3 and 4 before Python starts, so that nothing it prints or reads can touch them. */
    private static final String REDIRECTION = "exec 3<&0 4>&1 </dev/null >&2; ";

    private static final String DEFAULT_COMMAND = "\"$(command -v python3 || command -v python || echo python3)\"";

    /** Any version of Python can read this. It makes a module of each file in the first message, and runs the last. */
    private static final String BOOTSTRAP = """
        import sys
        if sys.version_info < (3, 7): sys.exit('streaming_python needs Python 3.7 or later, not ' + sys.version.split()[0])
        sys.path[:] = filter(None, sys.path)
        import marshal
        requests = open(3, 'rb')
        def receive(): return b''.join(iter(lambda: requests.read(int.from_bytes(requests.read(4), 'big')), b''))
        for name, source in marshal.loads(receive()):
            module = sys.modules[name] = type(sys)(name)
            exec(compile(source, '<' + name + '>', 'exec'), vars(module))
        module.serve(receive, open(4, 'wb'), sys.argv[1])
        """;

    private static final List<String> MODULES = List.of("pig_util", "pig_values", "pig_worker");

    /** How long an idle process has to run its exit handlers and close its files. */
    private static final long EXIT_SECONDS = 10;

    private final PythonFile file;
    private final ProcessGroup group;
    private final Process process;
    private final ProcessPipes<byte[]> pipes;
    private final StandardErrorTail stderr;
    private boolean busy;

    PythonProcess(PythonFile file, Settings settings) {
        this.file = file;
        ProcessEnvironment processEnvironment = file.processEnvironment();
        String command = settings.text(Setting.PYTHON_COMMAND);
        try {
            group = new ProcessGroup(null);
            process = group.start(
                    List.of(
                            "bash",
                            "-c",
                            REDIRECTION + "exec " + (command.isBlank() ? DEFAULT_COMMAND : command) + " \"$@\"",
                            "pig",
                            "-c",
                            BOOTSTRAP,
                            file.path().toString()),
                    processEnvironment.folder(),
                    processEnvironment.variables());
            stderr = new StandardErrorTail(process, processEnvironment.errors());
            DataInputStream answers = new DataInputStream(process.getInputStream());
            pipes = new ProcessPipes<>(process, () -> piece(answers));
        } catch (IOException failure) {
            throw Diagnostic.error("cannot start Python: " + failure.getMessage(), null)
                    .exception(failure);
        }
        send("'" + file + "'", modules -> {
            modules.list(MODULES.size());
            MODULES.forEach(name -> modules.tuple(2).value(name).value(PythonFile.resource(name + ".py")));
        });
    }

    /**
     * Sends a request, and reads its answer.
     *
     * @param arguments the calls that it asks for, if any, of which a failure shows the one that failed
     */
    <T> T ask(String who, Consumer<MarshalWriter> request, @Nullable Batch arguments, Function<MarshalReader, T> read) {
        if (busy) {
            // An earlier request broke off, and Python would take this one for the rest of it.
            group.close();
        }
        busy = true;
        send(who, request);
        MarshalReader answer = new MarshalReader(() -> receive(who));
        try {
            answer.size();
            if (answer.truth()) {
                return read.apply(answer);
            }
            throw failure(who, answer, arguments);
        } finally {
            while (busy) {
                receive(who);
            }
        }
    }

    private ScriptException failure(String who, MarshalReader answer, @Nullable Batch arguments) {
        int row = answer.integer();
        String exception = answer.text();
        List<PythonFile.TracebackFrame> frames = new ArrayList<>();
        for (int left = answer.size(); left > 0; left--) {
            answer.size();
            frames.add(new PythonFile.TracebackFrame(answer.text(), answer.integer(), answer.text()));
        }
        Diagnostic error = file.failure(row < 0 ? "loading '" + file + "'" : who, exception, frames, null);
        String advice = answer.optionalText();
        ScriptException failure = (advice == null ? error : error.withNote(advice)).exception();
        return row < 0 || arguments == null ? failure : FailedCall.withArguments(failure, who, arguments, row);
    }

    @Override
    public void close() {
        pipes.close();
        try {
            if (!busy && process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS)) {
                stderr.await();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            group.close();
        }
    }

    private void send(String who, Consumer<MarshalWriter> message) {
        TextBuffer.Overflow pieces = (data, from, length) -> through(
                who,
                () -> pipes.offer(ByteBuffer.allocate(Integer.BYTES + length)
                        .putInt(length)
                        .put(data, from, length)
                        .array()));
        TextBuffer out = new TextBuffer(pieces);
        message.accept(new MarshalWriter(out));
        out.flush();
        pieces.take(out.array(), 0, 0);
    }

    /** The next piece of an answer, of which the last is empty. */
    private byte[] receive(String who) {
        byte[] piece = Objects.requireNonNull(through(who, () -> {
            byte[] answer = pipes.take();
            if (answer == null) {
                int status = process.waitFor();
                stderr.await();
                Diagnostic error = stderr.explain("the Python that runs " + who, status, null);
                throw StandardErrorTail.failure(
                        status == 126 || status == 127
                                ? error.withNote("install Python 3, or name it: SET " + Setting.PYTHON_COMMAND.key()
                                        + " '/path/to/python';")
                                : error,
                        status);
            }
            return answer;
        }));
        busy = piece.length > 0;
        return piece;
    }

    private interface Transfer {
        byte @Nullable [] run() throws IOException, InterruptedException;
    }

    private static byte @Nullable [] through(String who, Transfer transfer) {
        try {
            return transfer.run();
        } catch (IOException failure) {
            throw Diagnostic.error("cannot read from the Python that runs " + who + ": " + failure.getMessage(), null)
                    .exception(failure);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private static byte @Nullable [] piece(DataInputStream answers) throws IOException {
        try {
            byte[] answer = new byte[answers.readInt()];
            answers.readFully(answer);
            return answer;
        } catch (EOFException ended) {
            return null;
        }
    }
}
