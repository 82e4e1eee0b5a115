package org.apache.pig.tools.parameters;

/** PigUnit's methods declare this, so tests name it. Errors in parameters are thrown as FrontendException. */
public class ParseException extends Exception {
    private static final long serialVersionUID = 1;

    public ParseException() {}

    public ParseException(String message) {
        super(message);
    }
}
