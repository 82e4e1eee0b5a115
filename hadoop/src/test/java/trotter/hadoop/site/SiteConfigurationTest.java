package trotter.hadoop.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import trotter.language.setting.Settings;

class SiteConfigurationTest {
    private static final String MAPS = "mapreduce.map.speculative";
    private static final String REDUCERS = "mapreduce.reduce.speculative";

    private final SiteConfiguration site = new SiteConfiguration(Map.of(REDUCERS, "true"), new SparkSite(Map.of()));

    @Test
    void aUserMayChooseOneOfHadoopsDefaults() {
        assertThat(site.chosenKeys(new Settings(Map.of(MAPS, "true")))).contains(MAPS, REDUCERS);
    }

    @Test
    void aCopyOfAllHadoopsDefaultsChoosesNone() {
        Map<String, String> copy = new HashMap<>();
        new JobConf().forEach(entry -> copy.put(entry.getKey(), entry.getValue()));
        copy.put("mapreduce.job.queuename", "nightly");
        assertThat(site.chosenKeys(new Settings(copy)))
                .contains(REDUCERS, "mapreduce.job.queuename")
                .doesNotContain(MAPS);
    }
}
