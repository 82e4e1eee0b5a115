-- The launcher runs this after training.pig in local mode, where a job on typed files or with joins may take under a second.
DEFINE scores_of(path) RETURNS loaded {
    $loaded = LOAD '$path' USING ParquetLoader();
};
users = LOAD 'users.tsv' AS (name:chararray, age:long, city:chararray, score:double);
pairs = CROSS users, (FOREACH users GENERATE age AS other);
typed = FOREACH pairs GENERATE age * 100 + other AS id, name AS name, city AS city, score AS score, (int) other AS other, (bigdecimal) score AS price,
    AddDuration(ToDate('2020-01-01', 'yyyy-MM-dd'), 'P1D') AS day, CONCAT('2020-01-', (chararray) other) AS written;
STORE typed INTO '$OUT/parquet' USING ParquetStorer();
STORE typed INTO '$OUT/orc' USING OrcStorage();
EXEC;

SET pig.small.input.bytes 0;
SET pig.split.bytes 256;
facts = scores_of('$OUT/parquet');
copy = LOAD '$OUT/orc' USING OrcStorage();
plain = LOAD 'scores.parquet' USING ParquetLoader() AS (city, age, score);
text = LOAD 'users.tsv' USING PigStorage('\t') AS (name, age, city, score);

recent = FILTER facts BY written >= '2020-01-02' AND (score * (1 - 0.1) > 50 OR other IN (17, 36)) AND GetYear(day) == 2020
    AND name MATCHES '.*e.*|Ada' AND NOT city MATCHES 'L.*' AND SUBSTRING(written, 0, 4) != '1999';
named = JOIN recent BY other, plain BY age;
priced = JOIN named BY (id, recent::city), copy BY (id, city);
kept = JOIN priced BY recent::id, (FILTER facts BY other > 20) BY id USING 'replicated';
totals = FOREACH (GROUP kept BY (recent::city, GetYear(recent::day))) GENERATE FLATTEN(group), SUM(kept.$3) AS total, AVG(kept.$4),
    SUM(kept.$5), MIN(kept.$0), COUNT(kept);
STORE (LIMIT (ORDER totals BY total DESC, $0) 10) INTO '$OUT/totals';

mean = FOREACH (GROUP facts ALL) GENERATE AVG(facts.score) AS score;
above = FILTER text BY score > mean.score AND age + 1 > 18;
both = COGROUP above BY name, facts BY name;
lonely = FOREACH (FILTER both BY IsEmpty(facts) OR COUNT(above) > 0) GENERATE FLATTEN(above), (COUNT(facts) > 1 ? 1 : 0);
STORE (JOIN lonely BY $0 LEFT OUTER, facts BY name) INTO '$OUT/lonely';

kinds = FOREACH (GROUP facts BY id) {
    high = FILTER facts BY score > 60;
    cities = DISTINCT high.city;
    GENERATE COUNT(cities), REGEX_EXTRACT(MAX(facts.name), '(\\w+)', 1), FLATTEN(high);
};
STORE (JOIN kinds BY $2 FULL OUTER, copy BY id PARALLEL 2) INTO '$OUT/kinds';

paired = JOIN facts BY other, text BY age;
either = FILTER paired BY (facts::name IN ('Ada', 'Bo') AND text::city == 'Oslo' AND id > 0) OR (id > 0 AND text::score > 1 AND other < 40);
summed = FOREACH (FILTER (GROUP facts BY id) BY SUM(facts.score) > 1) GENERATE FLATTEN(facts), SUM(facts.score);
matched = FILTER (COGROUP either BY id, summed BY id) BY COUNT(either) > 0 AND NOT IsEmpty(summed);
STORE (FOREACH matched GENERATE FLATTEN(either), MIN(either.other)) INTO '$OUT/matched';
