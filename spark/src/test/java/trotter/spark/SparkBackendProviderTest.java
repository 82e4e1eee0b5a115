package trotter.spark;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkBackendProviderTest {
    @ParameterizedTest
    @ValueSource(strings = {"3.5.0", "3.5.1-amzn-0", "4.0.1", "4.10.0"})
    void acceptsSupportedVersions(String version) {
        assertThatCode(() -> SparkBackendProvider.checkVersion(version)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.4.8", "3.4.4", "5.0.0"})
    void refusesOthersByName(String version) {
        assertThatThrownBy(() -> SparkBackendProvider.checkVersion(version)).hasMessageContaining("Spark " + version);
    }
}
