package org.apache.pig;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure with a number and a guess at whose fault it is. */
public class PigException extends IOException {
    private static final long serialVersionUID = 1;
    public static final byte INPUT = 2;
    public static final byte BUG = 4;
    public static final byte USER_ENVIRONMENT = 8;
    public static final byte REMOTE_ENVIRONMENT = 16;
    public static final byte ERROR = -1;

    protected int errorCode;
    protected byte errorSource = BUG;
    protected boolean retriable;
    protected @Nullable String detailedMessage;
    protected boolean markedAsShowToUser;

    public PigException() {
        super();
    }

    public PigException(@Nullable String message) {
        super(message);
    }

    public PigException(@Nullable Throwable cause) {
        super(cause);
    }

    public PigException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public PigException(@Nullable String message, int code) {
        this(message, code, BUG, false, null);
    }

    public PigException(@Nullable String message, int code, @Nullable Throwable cause) {
        this(message, code, BUG, false, null, cause);
    }

    public PigException(@Nullable String message, int code, byte source) {
        this(message, code, source, false, null);
    }

    public PigException(@Nullable String message, int code, byte source, @Nullable Throwable cause) {
        this(message, code, source, false, null, cause);
    }

    public PigException(@Nullable String message, int code, boolean retriable) {
        this(message, code, BUG, retriable, null);
    }

    public PigException(@Nullable String message, int code, byte source, boolean retriable) {
        this(message, code, source, retriable, null);
    }

    public PigException(@Nullable String message, int code, byte source, boolean retriable, @Nullable String details) {
        super(message);
        errorCode = code;
        errorSource = source;
        this.retriable = retriable;
        detailedMessage = details;
    }

    public PigException(
            @Nullable String message,
            int code,
            byte source,
            boolean retriable,
            @Nullable String details,
            @Nullable Throwable cause) {
        this(message, code, source, retriable, details);
        initCause(cause);
    }

    public static boolean isInput(byte source) {
        return (source & INPUT) != 0;
    }

    public static boolean isBug(byte source) {
        return (source & BUG) != 0;
    }

    public static boolean isUserEnvironment(byte source) {
        return (source & USER_ENVIRONMENT) != 0;
    }

    public static boolean isRemoteEnvironment(byte source) {
        return (source & REMOTE_ENVIRONMENT) != 0;
    }

    public static byte determineErrorSource(int code) {
        if (code < 100 || code > 6999) {
            return ERROR;
        }
        return code < 2000 ? INPUT : code < 3000 ? BUG : code < 5000 ? USER_ENVIRONMENT : REMOTE_ENVIRONMENT;
    }

    public boolean retriable() {
        return retriable;
    }

    public void setRetriable(boolean retriable) {
        this.retriable = retriable;
    }

    public byte getErrorSource() {
        return errorSource;
    }

    public void setErrorSource(byte errorSource) {
        this.errorSource = errorSource;
    }

    public int getErrorCode() {
        return errorCode;
    }

    public void setErrorCode(int errorCode) {
        this.errorCode = errorCode;
    }

    public @Nullable String getDetailedMessage() {
        return detailedMessage;
    }

    public void setDetailedMessage(@Nullable String detailedMessage) {
        this.detailedMessage = detailedMessage;
    }

    public boolean getMarkedAsShowToUser() {
        return markedAsShowToUser;
    }

    public void setMarkedAsShowToUser(boolean markedAsShowToUser) {
        this.markedAsShowToUser = markedAsShowToUser;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The number shows here, but not in the message.
    public String toString() {
        return getClass().getName() + ": ERROR " + errorCode + ": " + getMessage();
    }
}
