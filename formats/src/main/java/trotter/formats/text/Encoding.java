package trotter.formats.text;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/**
 * A text loader's option {@code -encoding NAME}.
 *
 * @param name null if the LOAD has no such option
 */
public record Encoding(@Nullable String name) implements Serializable {
    public static final String OPTION = "-encoding";
    public static final Encoding UNDECLARED = new Encoding(null);

    private static final String EXAMPLES = "an encoding such as UTF-8, windows-1252 or UTF-16";

    /** The option among a loader's arguments, where it is an argument of its own in any place. */
    public static Encoding in(List<String> arguments) {
        for (String argument : arguments) {
            if (isOption(argument)) {
                return named(argument.strip().substring(OPTION.length()).strip());
            }
        }
        return UNDECLARED;
    }

    /** The arguments other than the option. */
    public static List<String> without(List<String> arguments) {
        List<String> others = new ArrayList<>();
        for (String argument : arguments) {
            if (!isOption(argument)) {
                others.add(argument);
            }
        }
        return others;
    }

    private static boolean isOption(String argument) {
        return argument.strip().startsWith(OPTION);
    }

    public static Encoding named(String name) {
        if (charset(name) == null) {
            throw Diagnostic.error("'" + OPTION + "' needs " + EXAMPLES + ", not '" + name + "'", null)
                    .withLabel("write '" + OPTION + " windows-1252'")
                    .exception();
        }
        return new Encoding(name);
    }

    /** Rejects the option on a STORE, unless it names what is written anyway. */
    public void checkStored() {
        if (name != null && !StandardCharsets.UTF_8.equals(charset(name))) {
            throw Diagnostic.error("text is always stored as UTF-8, not as " + name, null)
                    .withLabel("'" + OPTION + "' is for LOAD: leave it out")
                    .exception();
        }
    }

    /** The same for a format that {@code pig.text.encoding} does not apply to, such as JSON. */
    public Encoding orUtf8() {
        return name == null ? new Encoding("UTF-8") : this;
    }

    /** The encoding of one file. Without the option it is the setting's, unless this session stored the file. */
    public Charset of(DataFile file, Settings settings) {
        if (name == null && file.stored()) {
            return StandardCharsets.UTF_8;
        }
        Charset charset = charset(
                name != null ? name : settings.text(Setting.TEXT_ENCODING).strip());
        if (charset == null) {
            throw settings.invalid(Setting.TEXT_ENCODING, EXAMPLES);
        }
        return charset;
    }

    private static @Nullable Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }
}
