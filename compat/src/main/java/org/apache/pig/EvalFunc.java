package org.apache.pig;

import java.io.IOException;
import java.lang.reflect.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.logging.Log;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigLogger;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigProgressable;
import org.apache.pig.builtin.OutputSchema;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.ParserException;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.DeferredLog;
import trotter.compat.code.Generics;
import trotter.compat.code.UserCodeContext;

/** A user's function. Its type argument is the type of its result, unless {@link #outputSchema} says more. */
public abstract class EvalFunc<T> {
    /** Apache Pig numbers generated names through the whole JVM, and functions count on their being different. */
    private static final AtomicInteger NAMES = new AtomicInteger();

    protected @Nullable PigProgressable reporter;
    protected Log log = new DeferredLog(getClass());
    protected @Nullable PigLogger pigLogger;
    protected Type returnType = Generics.argument(getClass(), EvalFunc.class, 0);

    private @Nullable Schema inputSchema;

    /** Whether the last parameter of each overload may be repeated. */
    public enum SchemaType {
        NORMAL,
        VARARG
    }

    /** Gives the result for one row's arguments. */
    public abstract @Nullable T exec(Tuple input) throws IOException;

    /** Called after a task's last row. */
    public void finish() {}

    /** A schema of one field that describes the result, or null to go by the type argument. */
    public @Nullable Schema outputSchema(@Nullable Schema input) {
        OutputSchema declared = getClass().getAnnotation(OutputSchema.class);
        try {
            return declared == null ? null : Utils.getSchemaFromString(declared.value());
        } catch (ParserException error) {
            throw new IllegalArgumentException(error.getMessage(), error);
        }
    }

    /** The overloads, each a class and its input's schema; null if this class takes any arguments as they are. */
    public @Nullable List<FuncSpec> getArgToFuncMapping() throws FrontendException {
        return null;
    }

    public SchemaType getSchemaType() {
        return SchemaType.NORMAL;
    }

    /** Files to link into the working folder, each as {@code path#name}. */
    public @Nullable List<String> getCacheFiles() {
        return null;
    }

    /** Local files to link into the working folder. */
    public @Nullable List<String> getShipFiles() {
        return null;
    }

    /** Tells the instance under which name this call keeps its {@code UDFContext} properties. */
    public void setUDFContextSignature(String signature) {}

    public void setInputSchema(@Nullable Schema input) {
        inputSchema = input;
    }

    public @Nullable Schema getInputSchema() {
        return inputSchema;
    }

    public Type getReturnType() {
        return returnType;
    }

    /** A new name for a result, made from the first field's name. */
    protected String getSchemaName(String name, @Nullable Schema input) {
        String field = input == null
                ? ""
                : input.getAliases().stream()
                        .findFirst()
                        .map(alias -> alias + "_")
                        .orElse("");
        return name + "_" + field + NAMES.incrementAndGet();
    }

    public final void warn(String message, Enum<?> kind) {
        UserCodeContext userCode = UserCodeContext.current();
        if (pigLogger != null) {
            pigLogger.warn(this, message, kind);
        } else if (userCode != null && userCode.isTask()) {
            userCode.warn(this, message, kind);
        } else {
            log.warn(message);
        }
    }

    public final void progress() {
        if (reporter != null) {
            reporter.progress();
        }
    }

    public @Nullable PigProgressable getReporter() {
        return reporter;
    }

    public final void setReporter(@Nullable PigProgressable reporter) {
        this.reporter = reporter;
    }

    public @Nullable PigLogger getPigLogger() {
        return pigLogger;
    }

    public final void setPigLogger(@Nullable PigLogger pigLogger) {
        this.pigLogger = pigLogger;
    }

    public Log getLogger() {
        return log;
    }

    public boolean isAsynchronous() {
        return false;
    }

    public boolean allowCompileTimeCalculation() {
        return false;
    }

    public boolean needEndOfAllInputProcessing() {
        return false;
    }

    public void setEndOfAllInput(boolean ended) {}

    /** Never asked: the bytearrays that a function gives are read as those of its arguments are. */
    public @Nullable LoadCaster getLoadCaster() throws IOException {
        return null;
    }

    public void addCredentials(Credentials credentials, Configuration configuration) {}
}
