package trotter.session;

import java.util.List;
import trotter.language.parameter.Parameters;
import trotter.language.plan.Sink;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Statement;
import trotter.session.command.GruntCommands;
import trotter.session.outcome.ExitCode;

/**
 * Runs each statement of a script once it is analysed, and decides when the batch of STOREs runs. The two alternate, because
 * a LOAD may take its schema from what an earlier statement wrote. After an error the rest of the script is only analysed.
 */
final class ScriptRunner extends ScriptAnalyser {
    final ExecutionState state;

    /** Whether each STORE runs at once and a statement with an error changes nothing, as at the prompt. */
    private boolean immediate;

    ScriptRunner(Services services, ExecutionState state, RunStatus status) {
        super(services, state.names, status);
        this.state = state;
    }

    private ScriptRunner(ScriptRunner caller, ExecutionState state) {
        super(caller, state.names, caller.status);
        this.state = state;
        immediate = caller.immediate && state == caller.state;
    }

    /** Runs a statement as at the prompt, and tells whether it was {@code quit}. */
    boolean runAtOnce(Statement statement) {
        immediate = true;
        process(statement);
        return quit;
    }

    /** Runs the STOREs that wait, and tells whether the script may go on running. */
    boolean runBatch() {
        try {
            if (status.canRun()) {
                status.count(state.batch.run(), services.context().settings());
            }
        } catch (ScriptException outputTaken) {
            report(outputTaken, ExitCode.INVALID);
        }
        state.batch.discard();
        if (status.canRun()) {
            state.earlyLoads.redefine();
        }
        return status.canRun();
    }

    @Override
    void process(Statement statement) {
        super.process(statement);
        if (immediate) {
            runBatch();
        }
    }

    @Override
    void carryOut(Statement statement, List<Sink> sinks) {
        if (GruntCommands.runsBatch(statement)) {
            runBatch();
        }
        if (!status.canRun() || !new Interpreter(services, state, this).execute(statement, sinks)) {
            super.carryOut(statement, sinks);
        }
    }

    /** A session may run for days, so it keeps no plans that it does not need. */
    @Override
    void record(Statement statement, List<Sink> sinks) {}

    @Override
    void define(Statement statement) {
        if (immediate) {
            namespace.analyser.define(statement);
        } else {
            try {
                super.define(statement);
            } catch (ScriptException error) {
                // A LOAD that needs its input is analysed again once the batch has written that.
                if (!mustRunBatchForLoad()) {
                    throw error;
                }
            }
            state.earlyLoads.defined(statement);
            if (mustRunBatchForLoad()) {
                runBatch();
            }
        }
        state.history.add(statement);
    }

    private boolean mustRunBatchForLoad() {
        return state.earlyLoads.cannotWait() && status.canRun();
    }

    @Override
    void defineInvalid(Statement.Invalid statement) {
        if (statement.kind() == Statement.ErrorKind.UNTERMINATED) {
            runBatch();
        }
        if (immediate) {
            report(statement.diagnostic().exception(), exitCode(statement));
        } else {
            super.defineInvalid(statement);
        }
    }

    /** The statement runs the batch anyway. Doing so first gives the early LOADs behind its relation their schemas. */
    @Override
    void beforeReading(Statement statement) {
        if (state.earlyLoads.exist() || statement instanceof Statement.Illustrate) {
            runBatch();
        }
    }

    @Override
    List<Sink> pendingSinks() {
        return state.batch.sinks();
    }

    @Override
    ScriptException withLikelyCause(ScriptException error) {
        return state.earlyLoads.explain(error);
    }

    @Override
    ScriptRunner callee(boolean isolated, Parameters parameters) {
        return new ScriptRunner(this, isolated ? new ExecutionState(services, parameters) : state);
    }

    @Override
    void finish() {
        super.finish();
        state.earlyLoads.forget();
        runBatch();
    }

    @Override
    boolean toleratesUnusedErrors() {
        return status.canRun();
    }
}
