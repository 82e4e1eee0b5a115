package org.apache.pig.impl.io;

import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A chararray key. */
public class NullableText extends PigNullableWritable {
    public NullableText() {
        this("");
    }

    public NullableText(byte[] utf8) {
        mValue = new Text(utf8);
    }

    public NullableText(String value) {
        mValue = new Text(value);
    }

    public @Nullable Text getText() {
        return isNull() ? null : (Text) mValue;
    }

    @Override
    public @Nullable Object getValueAsPigType() {
        return isNull() ? null : mValue.toString();
    }
}
