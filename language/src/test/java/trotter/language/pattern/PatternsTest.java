package trotter.language.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        yyyy-mm-dd | minute
        mm/dd/yyyy HH:mm | minute
        yyyymmdd | minute
        dd-mmm-yy | minute
        yyyy-MM-dd HH:MM:ss | the minute is mm
        yyyyMMddHHMM | the minute is mm
        yyyy-mm-dd HH:MM:ss | the month is MM
        HH:MM:ss dd/mm/yyyy | the minute is mm
        HH:mm:ss.sss | SSS
        HH:mm:ss,mmm | SSS
        HH:mm:SS | fraction
        YYYY-MM-DD | day of the year
        xxxx-MM-dd | year of the week
        yyyy-MM-dd hh:mm:ss | AM or PM
        HH:mm a | is hh
        %Y-%m-%d | % codes
        HH:mmXXX | ZZ
        uuuu-MM-dd | yyyy
        yyyy-MM-ddTHH:mm | quotes
        """)
    void aDatePatternThatCannotBeMeantIsExplained(String pattern, String explanation) {
        assertThat(DatePatterns.advice(pattern)).contains(explanation);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd'T'HH:mm:ss.SSSZZ",
                "dd/MMM/yyyy:HH:mm:ss Z",
                "EEE MMM dd HH:mm:ss z YYYY",
                "M/d/yy h:mm a",
                "yyyyMMddHHmmssSSS",
                "yyyy-DDD",
                "xxxx-'W'ww-e",
                "mm:ss",
                "mm",
                "HH MM/dd",
                "HH:mm dd/MM/yyyy",
                "HH-MM-dd",
                "d 'days' H'h' m'm'",
                "yyyy年MM月dd日",
                "h 'o''clock' a",
                ""
            })
    void aSoundDatePatternPasses(String pattern) {
        assertThat(DatePatterns.advice(pattern)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", "||", "|~|", "~|~", " | ", ".", "..", "$", "^", "^^", "*", "+", "(", "\\"})
    void aSeparatorOfOperatorsIsExplained(String separator) {
        assertThat(RegexPatterns.inSplit(separator)).contains("no plain text");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\|", "[|]", ",|;", "\\.", "", " ", "::", "\\s+", "a.b", "^x", "(?<=.)"})
    void aSoundSeparatorPasses(String separator) {
        assertThat(RegexPatterns.inSplit(separator)).isNull();
    }

    @Test
    void aBarBetweenEqualChoicesIsExplained() {
        assertThat(RegexPatterns.inSplit("\\s*|\\s*")).contains("equal choices");
        assertThat(RegexPatterns.inSplit("\\s*\\|\\s*")).isNull();
    }

    @Test
    void theAdviceIsWrittenAsInAScript() {
        assertThat(RegexPatterns.inSplit("~|~")).endsWith("write '~\\\\|~'");
        assertThat(RegexPatterns.inSplit("\\")).endsWith("write '\\\\\\\\'");
    }

    @Test
    void aReplacementDecidesWhetherAnOperatorIsMeant() {
        assertThat(RegexPatterns.inReplace("$", "")).contains("no plain text");
        assertThat(RegexPatterns.inReplace(".", ",")).contains("no plain text");
        assertThat(RegexPatterns.inReplace("(a)", "$2")).contains("no group 2");
        assertThat(RegexPatterns.inReplace("$", ".txt")).isNull();
        assertThat(RegexPatterns.inReplace(".", "*")).isNull();
        assertThat(RegexPatterns.inReplace("(a)", "\\$2 $1")).isNull();
    }

    @Test
    void aBackspaceIsNoWordBoundary() {
        assertThat(RegexPatterns.inMatch(".*\btea\b.*")).contains("backspace");
        assertThat(RegexPatterns.inMatch(".*\\btea\\b.*")).isNull();
    }
}
