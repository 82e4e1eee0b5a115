package org.apache.pig.impl.io;

import java.io.Serializable;
import org.apache.pig.FuncSpec;
import org.jspecify.annotations.Nullable;

/** A location with its loader or storer. */
public class FileSpec implements Serializable {
    private static final long serialVersionUID = 1;
    private final String fileName;
    private final FuncSpec function;

    public FileSpec(String fileName, FuncSpec function) {
        this.fileName = fileName;
        this.function = function;
    }

    public String getFileName() {
        return fileName;
    }

    public FuncSpec getFuncSpec() {
        return function;
    }

    public String getFuncName() {
        return function.getClassName();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSpec spec && fileName.equals(spec.fileName) && function.equals(spec.function);
    }

    @Override
    public int hashCode() {
        return fileName.hashCode();
    }

    @Override
    public String toString() {
        return fileName + ":" + function;
    }
}
