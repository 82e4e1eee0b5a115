package org.apache.pig.parser;

import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;

/** Text is not valid Pig Latin. */
public class ParserException extends FrontendException {
    private static final long serialVersionUID = 1;

    public ParserException(@Nullable String message) {
        super(message);
    }

    public ParserException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
